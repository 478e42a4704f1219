#include "lockscope/report/formats/Page.h"

#include "lockscope/report/formats/Svg.h"

#include <QFile>

namespace lockscope::report::html {

namespace {

constexpr Names<StatusTone, 3> toneClasses{
    {{StatusTone::Neutral, "neutral"}, {StatusTone::Good, "good"}, {StatusTone::Bad, "bad"}}};

Markup head(const PageHeading& heading)
{
    QFile style(QStringLiteral(":/report/report.css"));
    style.open(QIODevice::ReadOnly);
    const auto settings = Markup::verbatim(QStringLiteral(
        R"(<meta charset="utf-8"/><meta name="viewport" content="width=device-width, initial-scale=1"/>)"
        R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>)"));
    return element("head", settings + element("title", Tr::tr("%1 – lockscope").arg(heading.title))
                               + element("style", Markup::verbatim(QString::fromUtf8(style.readAll()))));
}

Markup header(const PageHeading& heading)
{
    const auto verdict = heading.verdict.isEmpty() ? Markup() : badge(heading.verdict, heading.tone);
    auto content = element("p", styled("span", "kind", heading.kind) + verdict) + element("h1", heading.title)
                 + styled("p", "summary", heading.summary);
    for (const auto& line : heading.conditions)
        content += styled("p", "conditions", line);
    return element("header", content);
}

} // namespace

Markup section(const QString& title, const Markup& content)
{
    return element("section", element("h2", title) + styled("div", "card", content)) + QStringLiteral("\n");
}

Markup table(const ReportTable& figures)
{
    const auto row = [&](const char* tag, const QStringList& cells) {
        Markup content;
        for (qsizetype column = 0; column < cells.size(); ++column)
            content += styled(tag, figures.columns[column].holdsFigures ? "figures" : "words", cells[column]);
        return element("tr", content);
    };
    Markup body;
    for (const auto& cells : figures.rows)
        body += row("td", cells);
    QStringList headings;
    for (const auto& column : figures.columns)
        headings << column.heading;
    return styled("div", "table", element("table", element("thead", row("th", headings)) + element("tbody", body)));
}

Markup list(const QList<Figure>& figures)
{
    Markup content;
    for (const auto& figure : figures)
        content += element("div", element("dt", figure.label) + element("dd", figure.value));
    return styled("dl", "list", content);
}

Markup tile(const Figure& figure, StatusTone tone)
{
    return styled("div", "card " + nameOf(tone, toneClasses),
                  element("dt", figure.label) + element("dd", figure.value));
}

Markup badge(const QString& word, StatusTone tone)
{
    return styled("span", "badge " + nameOf(tone, toneClasses), word);
}

Markup folded(const Markup& title, const Markup& content, bool isOpen)
{
    const auto inside = element("summary", title) + content;
    return isOpen ? element("details", {{"open", "open"}}, inside) : element("details", inside);
}

QByteArray page(const PageHeading& heading, const Markup& body)
{
    const auto footer = element("footer", Tr::tr("Made by lockscope %1").arg(LOCKSCOPE_VERSION));
    const auto document =
        element("html", {{"lang", Tr::tr("en", "the code of this language, for HTML")}},
                head(heading) + element("body", svgDefinitions() + header(heading) + element("main", body) + footer));
    return "<!DOCTYPE html>\n" + document.toString().toUtf8() + '\n';
}

} // namespace lockscope::report::html
