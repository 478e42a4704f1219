#include "ui/plots/BarView.h"

#include "ui/plots/PainterCanvas.h"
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
    painter.setFont(theme::font(TextStyle::Caption));
    PainterCanvas canvas(painter);
    const QRectF heading(0, 0, width(), fontMetrics().height() + 2);
    canvas.drawText(
        {.rect = heading, .text = m_chart.title, .alignment = Qt::AlignLeft, .font = report::ChartFont::Bold});
    canvas.drawText({heading, m_chart.axis.label, {report::ChartColor::Muted}, Qt::AlignRight});
    report::drawBarChart(canvas, QRect(0, rowHeight(), width(), rowHeight()), m_chart);
}

} // namespace lockscope::ui
