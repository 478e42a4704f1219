#pragma once

#include "lockscope/trace/follow/Registry.h"

#include <list>

namespace lockscope::trace {

/// A hold that ran out or was removed. Its holder may have died, or may be inside still and not know.
struct LapsedHold {
    LockRecord* lock;
    ClientRecord* client;
    BehaviourMeter* behaviour;
    std::string owner;
    /// It ends where the hold lapsed.
    analysis::LockAttempt attempt;
    bool isWhole = false;
    bool wasRemoved = false;
    bool wasPresumed = false;
    std::string connection;
    Duration leasedAt{};
    std::optional<Duration> lease;
    /// The first holds since, of those that it should have kept out, and how many there were.
    QList<analysis::LockAttempt> rivals;
    QStringList rivalOwners;
    qint64 rivalCount = 0;
};

/// Keeps the latest of them, until their holders come to unlock.
class LapsedHolds {
public:
    void add(const Hold& hold, Duration at, bool wasRemoved);
    /// Another hold on the same lock has ended.
    void noteRival(const Hold& hold, Duration end, analysis::AttemptEnd ending);
    /// With the rivals that are inside now.
    [[nodiscard]] std::optional<LapsedHold> take(const LockRecord& lock, Word owner, Duration now);
    /// The latest whose hold was taken over that connection.
    [[nodiscard]] std::optional<std::string> ownerAt(const LockRecord& lock, std::string_view connection,
                                                     bool orItsHost) const;

private:
    using Place = std::list<LapsedHold>::iterator;

    LapsedHold remove(Place place);

    /// The oldest first.
    std::list<LapsedHold> m_all;
    std::multimap<const LockRecord*, Place> m_byLock;
};

} // namespace lockscope::trace
