#include "ui/plots/BarView.h"

#include "ui/plots/Marks.h"
#include "ui/widgets/Controls.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace lockscope::ui {

void BarView::setChart(report::BarChart chart)
{
    m_chart = std::move(chart);
    QStringList lines;
    for (const auto& bar : std::as_const(m_chart.bars))
        lines << describe(bar);
    setAccessibleName(m_chart.title);
    setAccessibleDescription(lines.join(u'\n'));
    setMinimumHeight(rowHeight() * static_cast<int>(m_chart.bars.size() + 1));
    update();
}

int BarView::rowHeight() const
{
    return fontMetrics().height() + theme::gap * 3 / 2;
}

QString BarView::describe(const report::Bar& bar) const
{
    return QStringList{bar.name, m_chart.axis.format(bar.value), bar.detail}.join(QStringLiteral(" · "));
}

bool BarView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int row = help->y() / rowHeight() - 1;
    const bool isOnABar = row >= 0 && row < m_chart.bars.size();
    QToolTip::showText(help->globalPos(), plainToolTip(isOnABar ? describe(m_chart.bars[row]) : QString()), this);
    return true;
}

void BarView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto write = [&painter](const QRect& place, const QString& text, TextStyle style, Tone tone, int alignment) {
        painter.setFont(theme::font(style));
        painter.setPen(theme::color(tone));
        painter.drawText(place, alignment | Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideMiddle, place.width()));
    };
    const auto widest = [this](TextStyle style, const auto& textOf) {
        const QFontMetrics metrics(theme::font(style));
        int most = 0;
        for (const auto& bar : std::as_const(m_chart.bars))
            most = std::max(most, metrics.horizontalAdvance(std::invoke(textOf, bar)) + 1);
        return most;
    };
    const auto valueOf = [this](const report::Bar& bar) { return m_chart.axis.format(bar.value); };
    const int names = std::min(widest(TextStyle::Code, &report::Bar::name), width() / 4);
    const int values = widest(TextStyle::Strong, valueOf);
    const int details = std::min(widest(TextStyle::Caption, &report::Bar::detail), width() / 2);
    const int space = theme::gap * 3 / 2;
    const int longest = width() - names - values - details - 3 * space;

    const QRect heading(0, 0, width(), fontMetrics().height() + 2);
    write(heading, m_chart.title, TextStyle::Strong, Tone::Text, Qt::AlignLeft);
    write(heading, m_chart.axis.label, TextStyle::Caption, Tone::Muted, Qt::AlignRight);
    for (int top = rowHeight(); const auto& bar : std::as_const(m_chart.bars)) {
        const double share = bar.value > 0 ? std::min(bar.value / m_chart.bars.first().value, 1.0) : 0;
        painter.setPen(Qt::NoPen);
        painter.setBrush(faded(theme::seriesColor(0), 0.85F));
        painter.drawRoundedRect(QRectF(names + space, top + 6, std::max(share * longest, 1.0), rowHeight() - 12), 3, 3);
        write({0, top, names, rowHeight()}, bar.name, TextStyle::Code, Tone::Text, Qt::AlignRight);
        write({width() - details - space - values, top, values, rowHeight()}, valueOf(bar), TextStyle::Strong,
              Tone::Text, Qt::AlignRight);
        write({width() - details, top, details, rowHeight()}, bar.detail, TextStyle::Caption, Tone::Muted,
              Qt::AlignLeft);
        top += rowHeight();
    }
}

} // namespace lockscope::ui
