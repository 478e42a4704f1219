#pragma once

#include "lockscope/inspect/model/ObservedEvent.h"

#include <map>

namespace lockscope::inspect {

/// What other copies of lockscope have lately put in the history while one watches, so that what both see is stored
/// once.
///
/// No copy is elected to write for all: it might be stopped, cut off, or watching other names.
class Deduplicator {
public:
    /// How far apart two copies may date one event. Counted releases differ the most.
    static constexpr qint64 toleranceMs = 5000;

    /// What happened before the watch began is another event, however alike.
    explicit Deduplicator(qint64 watchingSinceMs);

    /// Rows up to this one have been noted, or are our own.
    [[nodiscard]] qint64 lastId() const { return m_lastId; }
    void skipTo(qint64 id) { m_lastId = id; }

    void note(const ObservedEvent& stored);
    void forgetBefore(qint64 timeMs);
    /// Whether another copy has stored this. Each of its events answers for one of ours.
    [[nodiscard]] bool claim(const ObservedEvent& ours);

private:
    qint64 m_watchingSinceMs;
    qint64 m_lastId = 0;
    std::multimap<QByteArray, ObservedEvent> m_unclaimed;
};

} // namespace lockscope::inspect
