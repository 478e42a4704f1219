#include "ui/plots/Legend.h"

#include "lockscope/base/Units.h"
#include "ui/theme/Theme.h"

#include <QPainter>

#include <cmath>

namespace lockscope::ui {

namespace {

constexpr int sampleLength = 18;

} // namespace

QPen seriesPen(const report::Chart& chart, int index, double dashScale)
{
    QPen pen(theme::seriesColor(index), 1, Qt::SolidLine, Qt::FlatCap);
    pen.setCosmetic(true);
    if (chart.series[index].style == report::Series::Style::Dashed)
        pen.setDashPattern({6 * dashScale, 4 * dashScale});
    else if (chart.series[index].style == report::Series::Style::Dotted)
        pen.setDashPattern({2 * dashScale, 3 * dashScale});
    return pen;
}

Legend::Legend(const report::Chart& chart)
    : m_chart(chart)
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void Legend::readOut(std::optional<double> time)
{
    m_time = time;
    update();
}

QSize Legend::minimumSizeHint() const
{
    return {0, fontMetrics().height() + 2};
}

QString Legend::valueOf(const report::Series& series) const
{
    const auto& times = m_chart.times;
    const auto index = m_time ? std::ranges::lower_bound(times, *m_time) - times.begin() : times.size() - 1;
    const auto value = series.values.value(index, qQNaN());
    return std::isnan(value) ? QString(unknownValue)
                             : (series.onRightAxis ? *m_chart.right : m_chart.left).format(value);
}

void Legend::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setFont(theme::font(TextStyle::Caption));
    const auto metrics = painter.fontMetrics();
    // A slot of one width for each value keeps the entries from jumping as the values change.
    const int valueWidth = metrics.horizontalAdvance(QStringLiteral("00,000/s"));

    int right = width();
    const auto write = [&](const QString& text, int room, Tone tone) {
        right -= room;
        painter.setPen(theme::color(tone));
        painter.drawText(QRect(right, 0, room, height()), Qt::AlignVCenter | Qt::TextDontClip, text);
        right -= theme::gap * 3 / 4;
    };
    for (auto index = static_cast<int>(m_chart.series.size()) - 1; index >= 0; --index) {
        const auto& series = m_chart.series[index];
        const auto name = series.onRightAxis ? tr("%1 (right)").arg(series.name) : series.name;
        const auto value = valueOf(series);
        write(value, std::max(valueWidth, metrics.horizontalAdvance(value)), Tone::Text);
        write(name, metrics.horizontalAdvance(name), Tone::Muted);
        auto pen = seriesPen(m_chart, index, 0.5);
        pen.setCosmetic(false);
        pen.setWidth(2);
        painter.setPen(pen);
        painter.drawLine(right - sampleLength, height() / 2 + 1, right, height() / 2 + 1);
        right -= sampleLength + theme::gap;
    }

    painter.setFont(theme::font(TextStyle::Strong));
    painter.setPen(theme::color(Tone::Text));
    painter.drawText(rect(), Qt::AlignVCenter, painter.fontMetrics().elidedText(m_chart.title, Qt::ElideRight, right));
}

} // namespace lockscope::ui
