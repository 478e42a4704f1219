#pragma once

#include "lockscope/base/Time.h"
#include "lockscope/report/Scale.h"
#include "ui/plots/Legend.h"
#include "ui/plots/Viewport.h"

#include <QTimer>

#include <memory>

class QCPAxis;
class QCustomPlot;

namespace lockscope::ui {

/// A legend over a canvas whose bottom axis can be zoomed and pointed at, with the mouse or the keyboard.
/// It draws in the palette's colours, and only while it is visible.
class Plot : public QWidget {
    Q_OBJECT

public:
    /// Shares a zoom and a pointer with other plots. Null gives it its own.
    void follow(std::shared_ptr<Viewport> viewport);
    [[nodiscard]] Viewport& viewport() const { return *m_viewport; }
    [[nodiscard]] Range shown() const;
    /// Below 1 it zooms in: about the pointer, or else the middle.
    void zoomBy(double factor);

    /// How long it waits before it draws a change. Plots that take turns let input be handled in between.
    void setLag(Milliseconds lag) { m_redraw.setInterval(lag); }
    /// Draws at once, with this many pixels to each of the widget's.
    void redraw(double pixelRatio);

protected:
    enum class Handling { Zoomable, PointerOnly };

    explicit Plot(Handling handling = Handling::Zoomable);

    /// All that there is to see.
    [[nodiscard]] virtual Range extent() const = 0;
    /// What is shown until the user zooms.
    [[nodiscard]] virtual Range home() const { return extent(); }
    /// Sets up the margins, axes and graphs for shown().
    virtual void arrange(QCustomPlot& canvas) = 0;
    /// Whatever is not a graph, on top of them.
    virtual void paintMarks(QPainter& painter) const = 0;
    [[nodiscard]] virtual Readout readout() const = 0;
    /// The mouse is at this height of the canvas, or has left it.
    virtual void hoverAt(std::optional<double> /*y*/) {}

    void redrawSoon();
    void showPointer();

    /// Inside the axes, in the canvas's pixels.
    [[nodiscard]] QRectF area() const;
    [[nodiscard]] double pixelOf(double place) const;
    /// The pointer, if it is in view.
    [[nodiscard]] std::optional<double> pointer() const;
    [[nodiscard]] static QString timeText(double seconds, Range shown);
    static void setUpAxis(QCPAxis& axis, const report::Scale& scale, const std::function<QString(double)>& format);

    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void zoomTo(Range range);
    void movePointer(double share);
    void paintPointer(QPainter& painter) const;
    [[nodiscard]] double placeUnder(QPointF position) const;

    Handling m_handling;
    std::shared_ptr<Viewport> m_viewport;
    /// Where the button went down, while a stretch is being chosen.
    std::optional<double> m_dragStart;
    bool m_missedARedraw = true;
    QTimer m_redraw;
    Legend* m_legend;
    QCustomPlot* m_canvas;
};

} // namespace lockscope::ui
