#include "lockscope/report/formats/Markup.h"

namespace lockscope::report {

Markup::Markup(const QString& text)
    : m_markup(text.toHtmlEscaped())
{
    // XML has no way to write these.
    for (auto& character : m_markup) {
        if ((character < u' ' && character != u'\n' && character != u'\t') || character > QChar::ReplacementCharacter)
            character = QChar::ReplacementCharacter;
    }
}

Markup Markup::verbatim(QString markup)
{
    Markup result;
    result.m_markup = std::move(markup);
    return result;
}

Markup& Markup::operator+=(const Markup& more)
{
    m_markup += more.m_markup;
    return *this;
}

Attribute::Attribute(const char* key, const QString& text)
    : name(key)
    , value(text)
{
}

Attribute::Attribute(const char* key, double number)
    : Attribute(key, QString::number(number, 'f', 1))
{
}

Markup element(const char* tag, std::initializer_list<Attribute> attributes, const Markup& content)
{
    QString opening = tag;
    for (const auto& [name, value] : attributes)
        opening += QStringLiteral(" %1=\"%2\"").arg(name, value.toString());
    return Markup::verbatim(QStringLiteral("<%1>%2</%3>").arg(opening, content.toString(), tag));
}

Markup element(const char* tag, const Markup& content)
{
    return element(tag, std::initializer_list<Attribute>(), content);
}

Markup styled(const char* tag, const QString& classes, const Markup& content)
{
    return element(tag, {{"class", classes}}, content);
}

} // namespace lockscope::report
