#pragma once

#include "lockscope/inspect/model/ObservedEvent.h"

#include <QHash>
#include <QMap>

namespace lockscope::inspect {

/// Thins a stream of events to what is worth keeping, so that one hot lock does not push out all others.
/// Renewals are dropped. Past a few routine events of one lock in a few seconds, its releases are counted into one.
class EventThinner {
public:
    /// Both are oldest first. What is held back comes out of a later call, at the latest of one with `never`.
    [[nodiscard]] QList<ObservedEvent> pass(const QList<ObservedEvent>& events, TimePoint moment);

private:
    struct Run {
        int passed = 0;
        std::optional<ObservedEvent> releases;
        /// Those that have not ended. The last holder of a hot lock may be the one that hangs.
        QMap<QByteArray, ObservedEvent> beginnings;
    };

    static void holdBack(Run& run, const ObservedEvent& event);
    static void flush(Run& run, QList<ObservedEvent>& kept);

    QHash<QByteArray, Run> m_runs;
    TimePoint m_flushedAt;
};

} // namespace lockscope::inspect
