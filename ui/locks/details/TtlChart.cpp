#include "ui/locks/details/TtlChart.h"

#include "ui/locks/Wording.h"

#include <span>

namespace lockscope::ui {

TtlChart ttlChartOf(const inspect::LockHistory& history, TimePoint moment, const inspect::Nicknames& nicknames)
{
    const Duration span = history.lease() > 20s ? 60s : 20s;
    TtlChart result{.chart = {.id = "ttl",
                              .title = Tr::tr("TTL and sampled holder"),
                              .left = {.unit = report::Axis::Unit::Seconds},
                              .timeSpan = toSeconds(span),
                              .series = {{.name = Tr::tr("TTL")}}}};
    const auto addPoint = [&chart = result.chart](double time, double value) {
        chart.times << time;
        chart.series.first().values << value;
    };

    const auto& samples = history.samples();
    // Over the whole history, so that an owner keeps its colour as the plot moves on.
    QHash<QByteArray, int> colors;
    for (const auto& sample : samples) {
        if (!sample.owner.isEmpty() && !colors.contains(sample.owner))
            colors.insert(sample.owner, static_cast<int>(colors.size()));
    }

    // From the last sample before the left edge, so that the line reaches it.
    const auto inView = std::ranges::lower_bound(samples, moment - span, {}, &inspect::TtlSample::at);
    const inspect::TtlSample* previous = nullptr;
    for (const auto& sample : std::span(inView - (inView == samples.begin() ? 0 : 1), samples.end())) {
        const auto time = toSeconds(sample.at - moment);
        if (sample.afterGap)
            addPoint(time, qQNaN());
        addPoint(time, sample.ttl ? toSeconds(inspect::toDuration(*sample.ttl)) : qQNaN());

        const bool isJoined = previous != nullptr && !sample.afterGap && !previous->owner.isEmpty();
        if (isJoined)
            result.owners.last().to = time;
        if (!sample.owner.isEmpty() && (!isJoined || sample.owner != previous->owner))
            result.owners << ChartView::Band{shortOwner(sample.owner, nicknames), time, time, colors[sample.owner]};
        previous = &sample;
    }
    return result;
}

} // namespace lockscope::ui
