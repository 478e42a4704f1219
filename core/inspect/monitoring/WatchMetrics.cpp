#include "lockscope/inspect/monitoring/WatchMetrics.h"

#include "lockscope/inspect/monitoring/IncidentDetector.h"

namespace lockscope::inspect {

WatchMetrics::WatchMetrics(QString server, const VerdictRules& rules)
    : m_server(std::move(server))
    , m_check({.blocked = rules.blocked, .verdicts = rules, .isOpenEnded = true})
{
}

void WatchMetrics::count(const QList<Incident>& incidents)
{
    for (const auto& incident : incidents) {
        if (incident.name && !incident.isOver())
            ++m_figures.incidents[incident.steps.first().problem];
    }
}

QByteArray WatchMetrics::observe(const Snapshot& snapshot, std::optional<bool> isRecording)
{
    const auto& status = snapshot.status;
    m_check.observe(snapshot);
    m_figures.isRecording = isRecording;
    // A stuck lock that has been found need not wait for the end of the first scan.
    const bool hasLooked = status.scan.completedPasses > 0 || snapshot.overview.of(LockHealth::Stuck) > 0;
    const bool isComplete = hasLooked && !whyUnobservable(status, now()) && !m_check.obstacle(status);
    return toPrometheus(m_server, m_check, snapshot, isComplete)
         + toPrometheus(m_server, m_figures, snapshot, isComplete);
}

} // namespace lockscope::inspect
