#include "lockscope/report/charts/CycleDrawing.h"

#include "lockscope/base/Result.h"

namespace lockscope::report {

namespace {

constexpr qsizetype mostRingRows = 4;
constexpr double ringPadding = 7;
// In lines of text.
constexpr double ringBoxHeight = 1.7;
constexpr double ringRowGap = 1.9;

void drawArrow(Canvas& canvas, const QLineF& line, ChartColor color)
{
    constexpr double headLength = 7;
    constexpr double headAngle = 152;
    canvas.drawLine({line, {color, 1.5}});
    for (const double side : {-headAngle, headAngle})
        canvas.drawLine({QLineF::fromPolar(headLength, line.angle() + side).translated(line.p2()), {color, 1.5}});
}

void drawLink(Canvas& canvas, const QRectF& from, const QRectF& to, bool isWait, double offset)
{
    constexpr double clearance = 3;
    const ChartColor color{isWait ? ChartColor::Danger : ChartColor::Muted};
    const auto word = isWait ? Tr::tr("waits for") : Tr::tr("held by");
    const double line = canvas.lineHeight();
    if (from.top() == to.top()) {
        const double y = from.center().y() + offset;
        const double left = std::min(from.right(), to.right()) + clearance;
        const double right = std::max(from.left(), to.left()) - clearance;
        drawArrow(canvas, from.left() < to.left() ? QLineF(left, y, right, y) : QLineF(right, y, left, y), color);
        canvas.drawText({{left, offset > 0 ? y + 2 : y - line - 2, right - left, line}, word, color});
        return;
    }
    const double x = from.center().x();
    const double top = std::min(from.bottom(), to.bottom()) + clearance;
    const double bottom = std::max(from.top(), to.top()) - clearance;
    drawArrow(canvas, from.top() < to.top() ? QLineF(x, top, x, bottom) : QLineF(x, bottom, x, top), color);
    canvas.drawText({{x + ringPadding, top, from.width() / 2, bottom - top}, word, color, Qt::AlignLeft});
}

} // namespace

double CycleDrawing::heightFor(double lineHeight) const
{
    const auto rows = static_cast<double>(std::min(threads.size(), mostRingRows));
    return (rows * (ringBoxHeight + ringRowGap) - ringRowGap + 1.4) * lineHeight;
}

void CycleDrawing::draw(Canvas& canvas, double width) const
{
    const auto rows = std::min(threads.size(), mostRingRows);
    QStringList nodes;
    for (qsizetype member = 0; member < rows; ++member) {
        const bool standsForMore = member == rows - 1 && threads.size() > rows;
        nodes << (standsForMore ? Tr::tr("%1 more threads").arg(threads.size() - member) : threads[member])
              << (standsForMore ? locks.last() : locks[member]);
    }
    const auto fontOf = [](qsizetype node) { return node % 2 == 0 ? ChartFont::Normal : ChartFont::Monospace; };
    const double line = canvas.lineHeight();
    const double gap = canvas.textWidth(Tr::tr("waits for"), ChartFont::Normal) + 3 * ringPadding;
    double boxWidth = 2 * gap;
    for (qsizetype node = 0; node < nodes.size(); ++node)
        boxWidth = std::max(boxWidth, canvas.textWidth(nodes[node], fontOf(node)) + 2 * ringPadding + 2);
    boxWidth = std::max(std::min(boxWidth, (width - gap - 2) / 2), gap);

    // Clockwise from the top left.
    const auto boxOf = [&](qsizetype node) {
        const bool isRight = node >= 1 && node <= rows;
        const auto row = static_cast<double>(isRight ? node - 1 : (nodes.size() - node) % nodes.size());
        return QRectF(1 + (isRight ? boxWidth + gap : 0), (0.7 + row * (ringBoxHeight + ringRowGap)) * line, boxWidth,
                      ringBoxHeight * line);
    };
    for (qsizetype node = 0; node < nodes.size(); ++node) {
        const auto box = boxOf(node);
        const bool isThread = node % 2 == 0;
        canvas.drawBox({.rect = box,
                        .fill = isThread ? ChartColor{ChartColor::Danger, 0.12} : ChartColor{ChartColor::Surface},
                        .outline = {isThread ? ChartColor::Danger : ChartColor::Muted},
                        .radius = isThread ? box.height() / 2 : 3,
                        .tooltip = nodes[node]});
        canvas.drawText({.rect = box.adjusted(ringPadding, 0, -ringPadding, 0),
                         .text = nodes[node],
                         .font = fontOf(node),
                         .isElided = true});
        const double apart = isThread ? -5 : 5;
        drawLink(canvas, box, boxOf((node + 1) % nodes.size()), isThread, rows == 1 ? apart : 0);
    }
}

} // namespace lockscope::report
