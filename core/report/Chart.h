#pragma once

#include <QList>
#include <QString>

#include <optional>

/// Plots as plain values, with nothing of how they are drawn. All their text is plain text.
namespace lockscope::report {

struct Axis {
    /// `Nines` spreads out the tail of a distribution: 1 is the 90th percentile, 2 the 99th, 3 the 99.9th.
    enum class Unit { Milliseconds, Seconds, PerSecond, Number, Nines };

    /// With its unit.
    QString label;
    Unit unit = Unit::PerSecond;
    bool logarithmic = false;

    /// A value on this axis as text with its unit, for readouts.
    [[nodiscard]] QString format(double value) const;
    /// The same for a round value: `1 ms`, not `1.00 ms`.
    [[nodiscard]] QString formatTick(double value) const;
};

struct Series {
    enum class Style { Solid, Dashed, Dotted };

    QString name;
    Style style = Style::Solid;
    bool onRightAxis = false;
    /// One for each of Chart::positionsOf(). NaN is a gap.
    QList<double> values;
    /// Its places along the bottom, ascending, if they are not the chart's `times`.
    QList<double> positions;
    /// Each value gets a dot, since there is nothing between them.
    bool showsPoints = false;
    /// Of the run that another is compared with, and drawn fainter.
    bool isBaseline = false;
    /// Its place in the palette, if that is not its place in the chart.
    std::optional<int> color;
};

/// A labelled line across the plot: horizontal for a threshold, vertical for a moment.
struct ThresholdLine {
    QString label;
    double at;
    /// Of a moment that lasted, such as a pause. The stretch is shaded.
    std::optional<double> until;
};

/// Lines over time, or over whatever `bottom` says.
struct Chart {
    /// Never translated.
    QString id;
    QString title;
    Axis left;
    std::optional<Axis> right;
    /// Nothing means seconds from the start of the run, an axis that all such plots of a run share.
    std::optional<Axis> bottom;
    /// Of a plot over time: ascending, and at most 1,000.
    QList<double> times;
    /// Of a plot over time: the planned length of the run, in seconds.
    double timeSpan = 0;
    QList<Series> series;
    /// On the left axis.
    QList<ThresholdLine> thresholds;
    QList<ThresholdLine> moments;

    [[nodiscard]] const QList<double>& positionsOf(const Series& line) const
    {
        return line.positions.isEmpty() ? times : line.positions;
    }
    [[nodiscard]] const Axis& axisOf(const Series& line) const { return line.onRightAxis && right ? *right : left; }
    [[nodiscard]] int colorOf(int index) const { return series[index].color.value_or(index); }
};

/// A stretch of time in a lane.
struct ChartSpan {
    enum class Kind {
        Holding, ///< A solid bar in its colour.
        Sharing, ///< A reader's hold, or a member of a MultiLock that is not yet whole: a lighter bar.
        Waiting, ///< A thin line in its colour.
        Stopped, ///< Paused, crashed, cut off or not yet followed: grey.
        Trouble, ///< An overlap or a wait cycle: hatched in the colour of danger, on top of the rest.
    };

    Kind kind = Kind::Holding;
    double from = 0;
    double to = 0;
    /// Written in the bar if there is room.
    QString label;
    /// A sentence, for hovering.
    QString detail;
    /// Its place in the palette, which repeats.
    int color = 0;
    /// Of a bar that stands for many short ones: the share of its time that they fill. Less is drawn fainter.
    double density = 1;
};

/// What a kind of span is called in a legend.
[[nodiscard]] QString legendOf(ChartSpan::Kind kind);

/// A lock, or a contender.
struct ChartLane {
    QString name;
    /// In the order of drawing.
    QList<ChartSpan> spans;
    /// What happened in an instant, such as the end of a lease.
    QList<ThresholdLine> moments;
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
    QList<ThresholdLine> moments;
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
