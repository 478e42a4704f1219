#pragma once

#include "lockscope/locks/engine/HerdRoom.h"
#include "lockscope/locks/engine/QueueRoom.h"

#include <unordered_map>

namespace lockscope::engine {

/// The rooms of one client, by channel. A lock that nobody waits for has none, and costs nothing here.
class Rooms {
public:
    explicit Rooms(Session& session);

    /// Where this hold waits. A spin lock has no room.
    [[nodiscard]] Room& open(const Hold& hold);
    /// The line that a newcomer to this lock must consider, if there is one.
    [[nodiscard]] QueueRoom* lineFor(const SingleLock& lock) const;
    /// Whether a local waiter is already after this lock.
    [[nodiscard]] bool isContended(const SingleLock& lock) const;

    /// Yields the outcome of a hand-over, if that is to replace the release.
    [[nodiscard]] std::optional<FutureOutcome> beforeRelease(const Hold& hold) const;
    void afterRelease(const Hold& hold, const Result<Outcome>& outcome);

    /// Where no line shares a contended lock out, the quickest client would keep it. So that Java clients get their
    /// turns, an owner then takes about as long to react as a JVM does.
    [[nodiscard]] bool mustDawdleAfter(const Hold& released, const Outcome& outcome) const;
    [[nodiscard]] Wait dawdleAfterRelease(const SingleLock& lock);
    [[nodiscard]] Wait dawdleWhenCalled();
    /// Counts the local waiters of a spin lock, of which the server knows nothing.
    void countPoller(const QByteArray& name, int change);

    void dismissAll();

private:
    template <typename Kind>
    using ByChannel = std::unordered_map<QByteArray, std::unique_ptr<Kind>>;

    template <typename Kind>
    Kind& openIn(ByChannel<Kind>& rooms, const QByteArray& channel);
    [[nodiscard]] bool sharesALine(const SingleLock& lock) const;

    Session& m_session;
    ByChannel<HerdRoom> m_herds;
    ByChannel<QueueRoom> m_queues;
    std::unordered_map<QByteArray, int> m_pollers;
};

} // namespace lockscope::engine
