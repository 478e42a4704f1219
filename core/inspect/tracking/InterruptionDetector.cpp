#include "lockscope/inspect/tracking/InterruptionDetector.h"

namespace lockscope::inspect {

namespace {

QString labelsOfMissing(const std::vector<redis::Endpoint>& nodes, const std::vector<redis::Endpoint>& from)
{
    QStringList labels;
    for (const auto& node : nodes) {
        if (std::ranges::count(from, node) == 0)
            labels << node.label();
    }
    return labels.join(", ");
}

} // namespace

bool InterruptionDetector::noteAnswer(TimePoint moment, CalendarTime calendar)
{
    const auto silence = std::max<Duration>(moment - m_answeredAt.value_or(moment), calendar - m_answeredOnCalendar);
    const bool wasTooLong = m_answeredAt && silence > m_timeout;
    m_answeredAt = moment;
    m_answeredOnCalendar = calendar;
    if (wasTooLong)
        m_silence += silence;
    return wasTooLong;
}

void InterruptionDetector::noteNodeCheck(const NodeReport& nodes, TimePoint moment)
{
    constexpr Duration shortestReported = 2s;
    const auto silence = std::exchange(m_silence, 0ms);
    m_answering = nodes.topology.primaries;
    if (!m_goodRoundAt)
        return;
    Interruption found{.endedAt = moment, .length = m_hasFailed ? std::max(moment - *m_goodRoundAt, silence) : silence};
    found.formerPrimaries = labelsOfMissing(m_primaries, m_answering);
    found.newPrimaries = labelsOfMissing(m_answering, m_primaries);
    found.restart = m_restart;
    const bool isReported = m_hasFailed || m_restart || found.length >= shortestReported || found.isFailover();
    m_interruption = isReported ? std::optional(found) : std::nullopt;
}

void InterruptionDetector::noteGoodRound(TimePoint moment)
{
    m_goodRoundAt = moment;
    m_primaries = m_answering;
    m_hasFailed = false;
    m_restart.reset();
}

} // namespace lockscope::inspect
