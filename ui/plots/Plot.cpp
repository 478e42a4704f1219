#include "ui/plots/Plot.h"

#include "ui/plots/Marks.h"
#include "ui/widgets/Controls.h"

#include <qcustomplot.h>

#include <numeric>

namespace lockscope::ui {

namespace {

constexpr double zoomStep = 1.5;
/// Ten microseconds on a time axis.
constexpr double narrowestZoom = 1e-5;
const QString pointerLayer = QStringLiteral("overlay");

/// Paints on one of the canvas's layers, in its pixels.
class Sketch : public QCPLayerable {
public:
    Sketch(QCustomPlot* canvas, const QString& layer, std::function<void(QPainter&)> paint)
        : QCPLayerable(canvas, layer)
        , m_paint(std::move(paint))
    {
    }

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    void draw(QCPPainter* painter) override
    {
        painter->setFont(theme::font(TextStyle::Caption));
        m_paint(*painter);
    }

private:
    std::function<void(QPainter&)> m_paint;
};

} // namespace

Plot::Plot(Handling handling)
    : m_handling(handling)
    , m_legend(new Legend)
    , m_canvas(new QCustomPlot)
{
    m_canvas->setMinimumHeight(3 * theme::lineHeight());
    m_canvas->setFocusPolicy(Qt::NoFocus);
    m_canvas->setAttribute(Qt::WA_TransparentForMouseEvents);
    // Cached labels would keep the resolution that they were first drawn at.
    m_canvas->setPlottingHint(QCP::phCacheLabels, false);
    m_canvas->axisRect()->setAutoMargins(QCP::msNone);
    new Sketch(m_canvas, QStringLiteral("legend"), [this](QPainter& painter) { paintMarks(painter); });
    new Sketch(m_canvas, pointerLayer, [this](QPainter& painter) { paintPointer(painter); });

    setMouseTracking(true);
    setFocusPolicy(handling == Handling::Zoomable ? Qt::StrongFocus : Qt::NoFocus);
    auto* column = makeLayout<QVBoxLayout>(this, 0, 0);
    column->addWidget(m_legend);
    column->addWidget(m_canvas, 1);

    m_redraw.setSingleShot(true);
    m_redraw.callOnTimeout(this, [this] { redraw(devicePixelRatioF()); });
    follow(nullptr);
}

void Plot::follow(std::shared_ptr<Viewport> viewport)
{
    if (m_viewport)
        m_viewport->disconnect(this);
    m_viewport = viewport ? std::move(viewport) : std::make_shared<Viewport>();
    connect(m_viewport.get(), &Viewport::zoomed, this, &Plot::redrawSoon);
    connect(m_viewport.get(), &Viewport::pointed, this, &Plot::showPointer);
}

Range Plot::shown() const
{
    return m_viewport->zoom().value_or(home());
}

void Plot::zoomBy(double factor)
{
    const auto range = shown();
    zoomTo(range.scaledAbout(pointer().value_or(std::midpoint(range.from, range.to)), factor));
}

void Plot::zoomTo(Range range)
{
    if (range.size() < narrowestZoom)
        return;
    range = range.within(extent());
    m_viewport->zoomTo(range == home() ? std::nullopt : std::optional(range));
}

void Plot::redrawSoon()
{
    if (!m_redraw.isActive())
        m_redraw.start();
}

void Plot::redraw(double pixelRatio)
{
    m_redraw.stop();
    m_missedARedraw = !isVisible();
    if (m_missedARedraw)
        return;
    m_canvas->setBufferDevicePixelRatio(pixelRatio);
    m_canvas->setBackground(theme::surface());
    m_canvas->clearGraphs();
    arrange(*m_canvas);
    m_canvas->replot(QCustomPlot::rpQueuedRefresh);
    showPointer();
}

void Plot::showPointer()
{
    if (!isVisible()) {
        m_missedARedraw = true;
        return;
    }
    const auto now = readout();
    setAccessibleName(now.title);
    setAccessibleDescription(now.text());
    m_legend->setReadout(now);
    m_canvas->layer(pointerLayer)->replot();
}

QRectF Plot::area() const
{
    return m_canvas->axisRect()->rect();
}

double Plot::pixelOf(double place) const
{
    // Far beyond the edge, a deep zoom would overflow the painter's coordinates.
    return std::clamp(m_canvas->xAxis->coordToPixel(place), -1e4, 2e4);
}

double Plot::placeUnder(QPointF position) const
{
    return m_canvas->xAxis->pixelToCoord(position.x() - m_canvas->x());
}

std::optional<double> Plot::pointer() const
{
    const auto place = m_viewport->pointer();
    return place && shown().contains(*place) ? place : std::nullopt;
}

QString Plot::timeText(double seconds, Range shown)
{
    const int decimals = std::clamp(3 - static_cast<int>(std::ceil(std::log10(shown.size()))), 0, 6);
    return tr("at %1 s").arg(seconds, 0, 'f', decimals);
}

void Plot::setUpAxis(QCPAxis& axis, const report::Scale& scale, const std::function<QString(double)>& format)
{
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const auto tick : scale.ticks)
        ticker->addTick(tick, format(tick));
    axis.setTicker(ticker);
    axis.setRange(scale.from, scale.to);
    axis.setBasePen(Qt::NoPen);
    axis.setTickPen(Qt::NoPen);
    axis.setTickLabelFont(theme::font(TextStyle::Caption));
    axis.setTickLabelColor(theme::color(Tone::Muted));
    axis.setLabelFont(theme::font(TextStyle::Caption));
    axis.setLabelColor(theme::color(Tone::Muted));
    axis.grid()->setPen(hairline(theme::line()));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

void Plot::paintPointer(QPainter& painter) const
{
    const auto place = m_viewport->pointer();
    if (!place)
        return;
    const auto inside = area();
    painter.setClipRect(inside);
    const double x = pixelOf(*place);
    if (m_dragStart) {
        const QRectF chosen(QPointF(pixelOf(*m_dragStart), inside.top()), QPointF(x, inside.bottom()));
        painter.fillRect(chosen.normalized(), faded(theme::color(Tone::Accent), 0.2F));
    }
    painter.setPen(hairline(theme::color(Tone::Muted)));
    painter.drawLine(QLineF(x, inside.top(), x, inside.bottom()));
}

bool Plot::event(QEvent* event)
{
    const auto type = event->type();
    if ((type == QEvent::Leave || type == QEvent::FocusOut) && !m_dragStart) {
        hoverAt(std::nullopt);
        m_viewport->pointAt(std::nullopt);
    }
    if (type == QEvent::Show && m_missedARedraw)
        redraw(devicePixelRatioF());
    if (type == QEvent::FocusIn || type == QEvent::FocusOut)
        m_legend->update();
    if (type == QEvent::StyleChange || type == QEvent::Resize)
        redrawSoon();
    return QWidget::event(event);
}

void Plot::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && m_handling == Handling::Zoomable)
        m_dragStart = std::clamp(placeUnder(event->position()), shown().from, shown().to);
}

void Plot::mouseMoveEvent(QMouseEvent* event)
{
    hoverAt(event->position().y() - m_canvas->y());
    m_viewport->pointAt(placeUnder(event->position()));
}

void Plot::mouseReleaseEvent(QMouseEvent* event)
{
    const auto start = std::exchange(m_dragStart, std::nullopt);
    const auto end = std::clamp(placeUnder(event->position()), shown().from, shown().to);
    if (start && std::abs(pixelOf(end) - pixelOf(*start)) >= theme::gap)
        zoomTo({std::min(*start, end), std::max(*start, end)});
    showPointer();
}

void Plot::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    m_viewport->zoomTo(std::nullopt);
}

void Plot::wheelEvent(QWheelEvent* event)
{
    if (m_handling != Handling::Zoomable) {
        event->ignore();
        return;
    }
    const auto notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(notches.x()) > std::abs(notches.y()))
        zoomTo(shown().movedBy(-(notches.x() + notches.y()) * shown().size() / 10));
    else
        zoomBy(std::pow(zoomStep, -notches.y()));
}

void Plot::keyPressEvent(QKeyEvent* event)
{
    const double step = event->modifiers().testFlag(Qt::ShiftModifier) ? 0.1 : 0.01;
    switch (event->key()) {
    case Qt::Key_Left:
        return movePointer(-step);
    case Qt::Key_Right:
        return movePointer(step);
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoomBy(1 / zoomStep);
    case Qt::Key_Minus:
        return zoomBy(zoomStep);
    case Qt::Key_0:
    case Qt::Key_Escape:
        return m_viewport->zoomTo(std::nullopt);
    default:
        QWidget::keyPressEvent(event);
    }
}

/// At the edge of a zoomed plot, the view moves with it.
void Plot::movePointer(double share)
{
    const auto range = shown();
    const auto wanted = pointer().value_or(std::midpoint(range.from, range.to)) + share * range.size();
    if (!range.contains(wanted))
        zoomTo(range.movedBy(share * range.size()));
    m_viewport->pointAt(std::clamp(wanted, shown().from, shown().to));
}

} // namespace lockscope::ui
