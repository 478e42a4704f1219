#pragma once

#include <QStringList>

#include <optional>

namespace lockscope::ui {

/// The lessons that Next and Back lead through. After the last comes the grid.
class Route {
public:
    /// The default path if the lesson is on it, and otherwise all lessons.
    [[nodiscard]] static Route through(const QString& lesson);

    [[nodiscard]] std::optional<QString> before(const QString& lesson) const;
    [[nodiscard]] std::optional<QString> after(const QString& lesson) const;
    [[nodiscard]] const QString& last() const { return m_lessons.last(); }

private:
    QStringList m_lessons;
};

} // namespace lockscope::ui
