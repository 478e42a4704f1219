#pragma once

#include "lockscope/inspect/snapshot/Incident.h"
#include "lockscope/inspect/snapshot/Snapshot.h"

#include <map>

namespace lockscope::inspect {

/// Finds where incidents begin and end in a run of snapshots, so that each raises one alarm. A lock that cannot be seen
/// neither becomes stuck nor recovers.
class IncidentDetector {
public:
    /// A lock must stay well, and a server stay out of sight, for this long. A verdict that flickers is one incident.
    static constexpr Duration settlingTime = 5s;

    struct Changes {
        QList<Incident> begun;
        /// They have a new step.
        QList<Incident> continued;
        QList<Incident> ended;

        [[nodiscard]] QList<Incident> all() const { return begun + continued + ended; }
    };

    [[nodiscard]] Changes observe(const Snapshot& snapshot, TimePoint moment, qint64 timeMs);

private:
    struct OpenIncident {
        Incident incident;
        TimePoint seenAt;
        qint64 mostWaiting = 0;
    };

    void observeServer(const Status& status, TimePoint moment, qint64 timeMs, Changes& changes);
    void noteStuck(const TrackedLock& lock, TimePoint moment, qint64 timeMs, Changes& changes);

    std::map<QByteArray, OpenIncident> m_locks;
    std::optional<OpenIncident> m_outage;
    TimePoint m_outageSince;
    bool m_isOutageTold = false;
};

/// Why none or only some of a server's locks can be seen at that moment, if so.
[[nodiscard]] std::optional<QString> whyUnobservable(const Status& status, TimePoint moment);

} // namespace lockscope::inspect
