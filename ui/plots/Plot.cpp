#include "ui/plots/Plot.h"

#include "ui/plots/PainterCanvas.h"
#include "ui/widgets/Controls.h"

#include <qcustomplot.h>

#include <numeric>

namespace lockscope::ui {

namespace {

constexpr double zoomStep = 1.5;
/// Ten microseconds on a time axis.
constexpr double narrowestZoom = 1e-5;
const QString pointerLayer = QStringLiteral("overlay");

/// Calls a function to paint on one of a QCustomPlot's layers.
class PaintLayer : public QCPLayerable {
public:
    PaintLayer(QCustomPlot* plot, const QString& layer, std::function<void(QPainter&)> paint)
        : QCPLayerable(plot, layer)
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

void Viewport::zoomTo(std::optional<report::AxisRange> zoom)
{
    if (std::exchange(m_zoom, zoom) != zoom)
        Q_EMIT zoomed();
}

void Viewport::pointAt(std::optional<double> position)
{
    m_pointer = position;
    Q_EMIT pointed();
}

Plot::Plot(Interaction interaction)
    : m_interaction(interaction)
    , m_legend(new Legend)
    , m_plot(new QCustomPlot)
{
    m_plot->setMinimumHeight(3 * theme::lineHeight());
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->setAttribute(Qt::WA_TransparentForMouseEvents);
    // Cached labels would keep the resolution that they were first drawn at.
    m_plot->setPlottingHint(QCP::phCacheLabels, false);
    m_plot->axisRect()->setAutoMargins(QCP::msNone);
    new PaintLayer(m_plot, QStringLiteral("legend"), [this](QPainter& painter) {
        PainterCanvas canvas(painter);
        drawOverlay(canvas);
    });
    new PaintLayer(m_plot, pointerLayer, [this](QPainter& painter) { paintPointer(painter); });

    setMouseTracking(true);
    setFocusPolicy(interaction == Interaction::Zoomable ? Qt::StrongFocus : Qt::NoFocus);
    auto* column = makeLayout<QVBoxLayout>(this, 0, 0);
    column->addWidget(m_legend);
    column->addWidget(m_plot, 1);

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

report::AxisRange Plot::shown() const
{
    return m_viewport->zoom().value_or(defaultRange());
}

void Plot::zoomBy(double factor)
{
    const auto range = shown();
    zoomTo(range.scaledAbout(pointer().value_or(std::midpoint(range.from, range.to)), factor));
}

void Plot::zoomTo(report::AxisRange range)
{
    if (range.size() < narrowestZoom)
        return;
    range = range.within(extent());
    m_viewport->zoomTo(range == defaultRange() ? std::nullopt : std::optional(range));
}

void Plot::redrawSoon()
{
    if (!m_redraw.isActive())
        m_redraw.start();
}

void Plot::redraw(double pixelRatio)
{
    m_redraw.stop();
    m_isStale = !isVisible();
    if (m_isStale)
        return;
    m_plot->setBufferDevicePixelRatio(pixelRatio);
    m_plot->setBackground(theme::surface());
    m_plot->clearGraphs();
    setUpPlot(*m_plot);
    m_plot->replot(QCustomPlot::rpQueuedRefresh);
    showPointer();
}

void Plot::showPointer()
{
    if (!isVisible()) {
        m_isStale = true;
        return;
    }
    const auto now = readout();
    setAccessibleName(now.title);
    setAccessibleDescription(now.text());
    m_legend->setReadout(now);
    m_plot->layer(pointerLayer)->replot();
}

report::PlotArea Plot::area() const
{
    const auto range = m_plot->xAxis->range();
    return {m_plot->axisRect()->rect(), {range.lower, range.upper}};
}

double Plot::positionAt(QPointF pixel) const
{
    return m_plot->xAxis->pixelToCoord(pixel.x() - m_plot->x());
}

std::optional<double> Plot::pointer() const
{
    const auto position = m_viewport->pointer();
    return position && shown().contains(*position) ? position : std::nullopt;
}

QString Plot::timeText(double seconds, report::AxisRange shown)
{
    const int decimals = std::clamp(3 - static_cast<int>(std::ceil(std::log10(shown.size()))), 0, 6);
    return tr("at %1 s").arg(seconds, 0, 'f', decimals);
}

QStringList Plot::labelsAt(const QList<report::ChartMarker>& markers, double position, double reach)
{
    QStringList labels;
    for (const auto& marker : markers) {
        if (position >= marker.at - reach && position <= marker.until.value_or(marker.at) + reach)
            labels << marker.label;
    }
    labels.removeDuplicates();
    return labels;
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
    axis.grid()->setPen(penOf({{report::ChartColor::GridLine}}));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

void Plot::paintPointer(QPainter& painter) const
{
    const auto position = m_viewport->pointer();
    if (!position)
        return;
    const auto inside = area().rect;
    painter.setClipRect(inside);
    const double x = area().x(*position);
    if (m_dragStart) {
        const QRectF chosen(QPointF(area().x(*m_dragStart), inside.top()), QPointF(x, inside.bottom()));
        painter.fillRect(chosen.normalized(), faded(theme::color(Tone::Accent), 0.2F));
    }
    painter.setPen(penOf({{report::ChartColor::Muted}}));
    painter.drawLine(QLineF(x, inside.top(), x, inside.bottom()));
}

bool Plot::event(QEvent* event)
{
    const auto type = event->type();
    if ((type == QEvent::Leave || type == QEvent::FocusOut) && !m_dragStart) {
        hoverAt(std::nullopt);
        m_viewport->pointAt(std::nullopt);
    }
    if (type == QEvent::Show && m_isStale)
        redraw(devicePixelRatioF());
    if (type == QEvent::FocusIn || type == QEvent::FocusOut)
        m_legend->update();
    if (type == QEvent::StyleChange || type == QEvent::Resize)
        redrawSoon();
    return QWidget::event(event);
}

void Plot::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && m_interaction == Interaction::Zoomable)
        m_dragStart = std::clamp(positionAt(event->position()), shown().from, shown().to);
}

void Plot::mouseMoveEvent(QMouseEvent* event)
{
    hoverAt(event->position().y() - m_plot->y());
    m_viewport->pointAt(positionAt(event->position()));
}

void Plot::mouseReleaseEvent(QMouseEvent* event)
{
    const auto start = std::exchange(m_dragStart, std::nullopt);
    const auto end = std::clamp(positionAt(event->position()), shown().from, shown().to);
    if (start && std::abs(area().x(end) - area().x(*start)) >= theme::gap)
        zoomTo({std::min(*start, end), std::max(*start, end)});
    showPointer();
}

void Plot::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    m_viewport->zoomTo(std::nullopt);
}

void Plot::wheelEvent(QWheelEvent* event)
{
    if (m_interaction != Interaction::Zoomable) {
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

QImage pictureOf(QWidget& plots, const QString& heading, const QString& caption)
{
    constexpr int scale = 2;
    constexpr int margin = 2 * theme::gap;
    const auto rectOf = [&plots](const QString& text, TextStyle style, int top) {
        const QRect room(margin, top, plots.width(), 0);
        return QFontMetrics(theme::font(style)).boundingRect(room, Qt::TextWordWrap, text) | room;
    };
    const auto headingRect = rectOf(heading, TextStyle::Strong, margin);
    const auto captionRect = rectOf(caption, TextStyle::Caption, headingRect.bottom() + theme::gap / 2);
    const QPoint origin(margin, captionRect.bottom() + margin);

    QImage image(QSize(plots.width() + 2 * margin, origin.y() + plots.height() + margin) * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.fill(theme::surface());
    QPainter painter(&image);
    painter.setFont(theme::font(TextStyle::Strong));
    painter.setPen(theme::color(Tone::Text));
    painter.drawText(headingRect, Qt::TextWordWrap | Qt::TextDontClip, heading);
    painter.setFont(theme::font(TextStyle::Caption));
    painter.setPen(theme::color(Tone::Muted));
    painter.drawText(captionRect, Qt::TextWordWrap | Qt::TextDontClip, caption);

    const auto views = plots.findChildren<Plot*>();
    for (auto* view : views)
        view->redraw(scale);
    plots.render(&painter, origin, {}, QWidget::DrawChildren);
    for (auto* view : views)
        view->redraw(view->devicePixelRatioF());
    painter.end();
    return image;
}

} // namespace lockscope::ui
