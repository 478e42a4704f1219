#pragma once

#include "lockscope/base/Time.h"
#include "ui/plots/Legend.h"

#include <QImage>
#include <QTimer>

#include <memory>
#include <optional>

class QCPAxis;
class QCustomPlot;

namespace lockscope::ui {

/// The zoom and the pointer position on a bottom axis. Plots that share one zoom and point together.
class Viewport : public QObject {
    Q_OBJECT

public:
    /// If unset, each plot shows its default range.
    [[nodiscard]] std::optional<report::AxisRange> zoom() const { return m_zoom; }
    void zoomTo(std::optional<report::AxisRange> zoom);

    [[nodiscard]] std::optional<double> pointer() const { return m_pointer; }
    void pointAt(std::optional<double> position);

Q_SIGNALS:
    void zoomed();
    void pointed();

private:
    std::optional<report::AxisRange> m_zoom;
    std::optional<double> m_pointer;
};

/// A legend over a QCustomPlot whose bottom axis can be zoomed and pointed at, with the mouse or the keyboard.
/// It draws in the palette's colours, and only while it is visible.
class Plot : public QWidget {
    Q_OBJECT

public:
    /// Shares the zoom and the pointer with other plots. With null it gets its own.
    void follow(std::shared_ptr<Viewport> viewport);
    [[nodiscard]] Viewport& viewport() const { return *m_viewport; }
    [[nodiscard]] report::AxisRange shown() const;
    /// Below 1 it zooms in: about the pointer, or else the middle.
    void zoomBy(double factor);

    /// Different delays for neighbouring plots let input be handled between their redraws.
    void setRedrawDelay(Milliseconds delay) { m_redraw.setInterval(delay); }
    /// Draws immediately, at this device pixel ratio.
    void redraw(double pixelRatio);

protected:
    enum class Interaction { Zoomable, PointerOnly };

    explicit Plot(Interaction interaction = Interaction::Zoomable);

    /// The range of all the data.
    [[nodiscard]] virtual report::AxisRange extent() const = 0;
    /// What is shown until the user zooms.
    [[nodiscard]] virtual report::AxisRange defaultRange() const { return extent(); }
    /// Sets up the margins, axes and graphs for shown().
    virtual void setUpPlot(QCustomPlot& plot) = 0;
    /// Draws everything but the axes and the series, on top of them.
    virtual void drawOverlay(report::Canvas& canvas) const = 0;
    [[nodiscard]] virtual Readout readout() const = 0;
    /// The mouse is at this height in the plot, or has left it.
    virtual void hoverAt(std::optional<double> /*y*/) {}

    void redrawSoon();
    void showPointer();

    [[nodiscard]] report::PlotArea area() const;
    /// The pointer, if it is in view.
    [[nodiscard]] std::optional<double> pointer() const;
    [[nodiscard]] static QString timeText(double seconds, report::AxisRange shown);
    /// The labels of the markers that are within `reach` of a position, or last over it.
    [[nodiscard]] static QStringList labelsAt(const QList<report::ChartMarker>& markers, double position, double reach);
    static void setUpAxis(QCPAxis& axis, const report::Scale& scale, const std::function<QString(double)>& format);

    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void zoomTo(report::AxisRange range);
    void movePointer(double share);
    void paintPointer(QPainter& painter) const;
    [[nodiscard]] double positionAt(QPointF pixel) const;

    Interaction m_interaction;
    std::shared_ptr<Viewport> m_viewport;
    /// Where the button went down, while a range is being selected.
    std::optional<double> m_dragStart;
    bool m_isStale = true;
    QTimer m_redraw;
    Legend* m_legend;
    QCustomPlot* m_plot;
};

/// An image of the visible plots under a caption, as they are zoomed and at twice their size.
[[nodiscard]] QImage pictureOf(QWidget& plots, const QString& heading, const QString& caption);

} // namespace lockscope::ui
