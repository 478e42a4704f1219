#include "ui/plots/DeadlockView.h"

#include "ui/plots/PainterCanvas.h"
#include "ui/widgets/Controls.h"

#include <QPainter>
#include <QtMath>

namespace lockscope::ui {

class CycleView : public QWidget {
public:
    CycleView()
    {
        theme::keepScaled(this, [this] { fitHeight(); });
    }

    void setDrawing(report::CycleDrawing drawing)
    {
        m_drawing = std::move(drawing);
        fitHeight();
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setFont(theme::font(TextStyle::Caption));
        PainterCanvas canvas(painter);
        m_drawing.draw(canvas, width());
    }

private:
    void fitHeight()
    {
        setFixedHeight(
            std::max(qCeil(m_drawing.heightFor(QFontMetricsF(theme::font(TextStyle::Caption)).height())), 0));
    }

    report::CycleDrawing m_drawing;
};

DeadlockView::DeadlockView()
    : m_cycle(new CycleView)
    , m_sentence(named("deadlockSentence", makeParagraph()))
    , m_releases(named("deadlockReleases", makeParagraph({}, Tone::Muted)))
{
    m_cycle->setAccessibleName(tr("Who waits for whom"));
    setTextStyle(m_sentence, TextStyle::Caption);
    setTextStyle(m_releases, TextStyle::Caption);
    auto* column = makeLayout<QVBoxLayout>(this, 0, theme::gap / 2);
    for (auto* part : QWidgetList{m_cycle, m_sentence, m_releases})
        column->addWidget(part);
}

void DeadlockView::setDeadlock(const report::DeadlockText& deadlock)
{
    m_cycle->setDrawing(deadlock.drawing);
    m_sentence->setText(deadlock.sentence);
    showIfAny(m_releases, deadlock.releases.join("\n\n"));
}

} // namespace lockscope::ui
