#pragma once

#include "lockscope/inspect/events/Event.h"

#include <QHash>
#include <QMap>

namespace lockscope::inspect {

/// Thins a stream of events to what is worth keeping, so that one hot lock does not push out all others.
/// Renewals are dropped. Past a few routine events of one lock in a few seconds, its releases are counted into one.
class Digest {
public:
    /// Both are oldest first. What is held back comes out of a later call, at the latest of one with `never`.
    [[nodiscard]] QList<Event> pass(const QList<Event>& events, TimePoint moment);

private:
    struct Run {
        int passed = 0;
        std::optional<Event> releases;
        /// Those that have not ended. The last holder of a hot lock may be the one that hangs.
        QMap<QByteArray, Event> beginnings;
    };

    static void holdBack(Run& run, const Event& event);
    static void flush(Run& run, QList<Event>& kept);

    QHash<QByteArray, Run> m_runs;
    TimePoint m_flushedAt;
};

} // namespace lockscope::inspect
