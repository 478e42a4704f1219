#pragma once

#include <QList>
#include <QString>

#include <optional>

/// Charts as data, independent of how they are drawn. All their text is plain text.
namespace lockscope::report {

/// `Nines` spreads out the tail of a distribution: 1 is the 90th percentile, 2 the 99th, 3 the 99.9th.
enum class AxisUnit { Milliseconds, Seconds, PerSecond, Number, Nines };

enum class LineStyle { Solid, Dashed, Dotted };

struct Axis {
    /// Includes the unit.
    QString label;
    AxisUnit unit = AxisUnit::PerSecond;
    bool logarithmic = false;

    /// A value on this axis as text with its unit, for readouts.
    [[nodiscard]] QString format(double value) const;
    /// The same for a round value: `1 ms`, not `1.00 ms`.
    [[nodiscard]] QString formatTick(double value) const;
};

struct Series {
    QString name;
    LineStyle style = LineStyle::Solid;
    bool onRightAxis = false;
    /// One for each of Chart::positionsOf(). NaN is a gap.
    QList<double> values;
    /// Its positions on the bottom axis, ascending, if they are not the chart's `times`.
    QList<double> positions;
    /// Each value gets a dot, since there is nothing between them.
    bool showsPoints = false;
    /// Of the run that another is compared with, and drawn fainter.
    bool isBaseline = false;
    /// Its index in the palette, if that is not its index in the chart.
    std::optional<int> color;
};

/// A labelled line across the plot: horizontal for a threshold, vertical for an event such as a fault.
struct ChartMarker {
    QString label;
    double at;
    /// The end of an event that lasted, such as a pause.
    std::optional<double> until;
};

/// Lines over time, or over whatever `bottom` says.
struct Chart {
    /// Never translated.
    QString id;
    QString title;
    Axis left;
    std::optional<Axis> right;
    /// If unset, the axis is seconds from the start of the run.
    std::optional<Axis> bottom;
    /// Of a plot over time: ascending, and at most 1,000.
    QList<double> times;
    /// Of a plot over time: the planned length of the run, in seconds.
    double timeSpan = 0;
    QList<Series> series;
    /// On the left axis.
    QList<ChartMarker> thresholds;
    QList<ChartMarker> markers;

    [[nodiscard]] const QList<double>& positionsOf(const Series& line) const
    {
        return line.positions.isEmpty() ? times : line.positions;
    }
    [[nodiscard]] const Axis& axisOf(const Series& line) const { return line.onRightAxis && right ? *right : left; }
    [[nodiscard]] int colorOf(int index) const { return series[index].color.value_or(index); }
};

/// After this many, the colours of series and spans repeat.
inline constexpr int paletteSize = 8;

/// An interval in a lane.
struct ChartSpan {
    enum class Kind {
        Holding,  ///< A solid bar in its colour.
        Sharing,  ///< A reader's hold, or a member of a MultiLock that is not yet complete: a lighter bar.
        Waiting,  ///< A thin line in its colour.
        Stopped,  ///< Paused, crashed, cut off or not yet recorded: grey.
        Crashed,  ///< In a lesson: pale red.
        Conflict, ///< An overlap or a wait cycle: red hatching on top of the rest.
    };

    Kind kind = Kind::Holding;
    double from = 0;
    double to = 0;
    /// Written in the bar if there is room.
    QString label;
    /// A sentence for the tooltip.
    QString detail;
    /// Its index in the palette, which repeats.
    int color = 0;
    /// What that colour stands for, for the key.
    QString owner;
    /// If it merges many short holds: the share of its time that they fill. A lower share is drawn fainter.
    double density = 1;
};

/// A lock, or a contender.
struct ChartLane {
    QString name;
    /// In the order of drawing.
    QList<ChartSpan> spans;
    /// Events in this lane, such as the end of a lease.
    QList<ChartMarker> markers;
};

/// Who held what, and when. Times are seconds from the start of the run.
struct LaneChart {
    QString id;
    QString title;
    /// What to show at first. Spans may reach beyond it.
    double from = 0;
    double to = 0;
    QList<ChartLane> lanes;
    /// Across all lanes.
    QList<ChartMarker> markers;
};

struct Bar {
    QString name;
    double value = 0;
    /// Further figures, to write after the value.
    QString detail;
};

/// Horizontal bars, the longest first.
struct BarChart {
    QString id;
    QString title;
    Axis axis;
    QList<Bar> bars;
};

} // namespace lockscope::report
