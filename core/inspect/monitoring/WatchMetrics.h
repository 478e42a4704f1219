#pragma once

#include "lockscope/inspect/monitoring/Prometheus.h"
#include "lockscope/inspect/snapshot/Incident.h"

namespace lockscope::inspect {

/// The metrics of a watch that has no end, from what its Monitor emits.
class WatchMetrics {
public:
    WatchMetrics(QString server, const VerdictRules& rules);

    void count(const QList<Incident>& incidents);
    /// Yields Prometheus's text for this moment.
    [[nodiscard]] QByteArray observe(const Snapshot& snapshot, std::optional<bool> isRecording);

private:
    QString m_server;
    HealthCheck m_check;
    WatchFigures m_figures;
};

} // namespace lockscope::inspect
