#pragma once

#include "lockscope/load/RunResult.h"

#include <QList>

namespace lockscope::report {

struct Axis {
    enum class Unit { Milliseconds, Seconds, PerSecond };

    /// With its unit.
    QString label;
    Unit unit = Unit::PerSecond;
    bool logarithmic = false;

    /// A value on this axis as text with its unit, for readouts and ticks.
    [[nodiscard]] QString format(double value) const;
};

struct Series {
    enum class Style { Solid, Dashed, Dotted };

    QString name;
    Style style = Style::Solid;
    bool onRightAxis = false;
    /// One for each of the chart's times. NaN is a gap.
    QList<double> values;
};

/// A labelled line across the plot: horizontal for a threshold, vertical for a moment.
struct Rule {
    QString label;
    double at;
};

/// A plot over a run's time, with nothing of how it is drawn. Its series are the same throughout a run.
struct Chart {
    /// Never translated: `latency`, `throughput` or `renewals`.
    QString id;
    QString title;
    Axis left;
    std::optional<Axis> right;
    /// Seconds from the start of the run, ascending, and at most 1,000.
    QList<double> times;
    /// The planned length of the run, in seconds.
    double timeSpan = 0;
    QList<Series> series;
    /// On the left axis.
    QList<Rule> thresholds;
    QList<Rule> moments;
};

/// Latency, throughput and renewals, in that order. An empty result gives empty charts with their axes and series.
[[nodiscard]] QList<Chart> chartsOf(const load::RunResult& result);

} // namespace lockscope::report
