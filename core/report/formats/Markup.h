#pragma once

#include <QString>

namespace lockscope::report {

/// A piece of HTML, SVG or XML. Any string that is put into it is escaped on the way, so text stays text.
class Markup {
public:
    Markup() = default;
    Markup(const QString& text);
    /// Not escaped: only for markup that the program itself contains.
    [[nodiscard]] static Markup verbatim(QString markup);

    Markup& operator+=(const Markup& more);
    [[nodiscard]] friend Markup operator+(Markup first, const Markup& second) { return first += second; }

    [[nodiscard]] const QString& toString() const { return m_markup; }

private:
    QString m_markup;
};

struct Attribute {
    Attribute(const char* key, const QString& text);
    /// A coordinate, rounded to one decimal.
    Attribute(const char* key, double number);

    const char* name;
    Markup value;
};

[[nodiscard]] Markup element(const char* tag, std::initializer_list<Attribute> attributes, const Markup& content = {});
[[nodiscard]] Markup element(const char* tag, const Markup& content);
/// An element whose only attribute is its class.
[[nodiscard]] Markup styled(const char* tag, const QString& classes, const Markup& content);

} // namespace lockscope::report
