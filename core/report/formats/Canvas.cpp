#include "lockscope/report/formats/Canvas.h"

#include <array>

namespace lockscope::report::svg {

namespace {

constexpr double characterWidth = 7;

} // namespace

double widthOf(const QString& text)
{
    return static_cast<double>(text.size()) * characterWidth;
}

QString fitted(const QString& text, double width)
{
    if (widthOf(text) <= width)
        return text;
    const auto characters = text.toStdU32String();
    const auto kept = std::min(static_cast<size_t>(std::max(width / characterWidth - 1, 0.0)), characters.size()) / 2;
    return QString::fromStdU32String(characters.substr(0, kept) + U'…' + characters.substr(characters.size() - kept));
}

QString colorClass(int color)
{
    constexpr int paletteSize = 8;
    return QStringLiteral("c%1").arg(color % paletteSize);
}

Markup label(QPointF at, const QString& classes, const Markup& content)
{
    // Lowered by a third of the font's size, so that `at` is the middle of its height.
    return element("text", {{"x", at.x()}, {"y", at.y() + 4}, {"class", classes}}, content);
}

Markup line(QPointF from, QPointF to, const QString& classes)
{
    return element("line", {{"x1", from.x()}, {"y1", from.y()}, {"x2", to.x()}, {"y2", to.y()}, {"class", classes}});
}

Markup box(const QRectF& area, const QString& classes, const QString& tooltip)
{
    return element(
        "rect",
        {{"x", area.x()}, {"y", area.y()}, {"width", area.width()}, {"height", area.height()}, {"class", classes}},
        tooltip.isEmpty() ? Markup() : element("title", tooltip));
}

Markup legendEntry(const Markup& sample, const QString& name)
{
    return element("li", element("svg", {{"viewBox", "0 0 22 10"}, {"aria-hidden", "true"}}, sample) + name);
}

double Frame::x(double position) const
{
    const auto share = bottom.to > bottom.from ? (position - bottom.from) / (bottom.to - bottom.from) : 0;
    return area.left() + area.width() * std::clamp(share, 0.0, 1.0);
}

Markup Frame::ticks(const std::function<QString(double)>& format) const
{
    Markup drawing;
    for (const auto tick : bottom.ticks) {
        drawing += line({x(tick), area.top()}, {x(tick), area.bottom()}, "grid");
        drawing += label({x(tick), area.bottom() + rowHeight}, "middle", format(tick));
    }
    return drawing;
}

Markup Frame::moments(QList<ThresholdLine> rules) const
{
    std::ranges::sort(rules, {}, &ThresholdLine::at);
    Markup drawing;
    std::array<double, 2> takenUpTo{};
    for (const auto& [name, at, until] : std::as_const(rules)) {
        if (until.value_or(at) < bottom.from || at > bottom.to)
            continue;
        if (until)
            drawing += box(QRectF(QPointF(x(at), area.top()), QPointF(x(*until), area.bottom())), "stretch");

        auto top = area.top();
        const auto start = std::min(x(at) + 4, canvasWidth - widthOf(name));
        auto* row = std::ranges::find_if(takenUpTo, [&](double end) { return end + 4 <= start; });
        if (row != takenUpTo.end()) {
            *row = start + widthOf(name);
            const auto middle = top - rowHeight * (static_cast<double>(row - takenUpTo.begin()) + 0.5);
            drawing += label({start, middle}, "moment-name", name);
            top = start > x(at) ? middle - 5 : top;
        }
        drawing += element("g", line({x(at), top}, {x(at), area.bottom()}, "moment") + element("title", name));
    }
    return drawing;
}

double Frame::headroomFor(const QList<ThresholdLine>& rules)
{
    return rules.isEmpty() ? 14 : 6 + rowHeight * (rules.size() == 1 ? 1 : 2);
}

Markup figure(const QString& title, const Markup& legend, double height, const Markup& drawing)
{
    const auto extent = QStringLiteral("0 0 %1 %2").arg(canvasWidth).arg(height);
    const auto image = element("svg", {{"viewBox", extent}, {"role", "img"}, {"aria-label", title}}, drawing);
    return element("figure", element("figcaption", element("h3", title) + styled("ul", "legend", legend))
                                 + styled("div", "plot", image));
}

} // namespace lockscope::report::svg
