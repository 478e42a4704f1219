#pragma once

#include "lockscope/locks/engine/Hold.h"
#include "lockscope/redis/Command.h"

#include <span>

namespace lockscope::engine {

/// One atomic change to one lock, or to the members of one MultiLock.
struct Operation {
    const redis::Script* script;
    redis::Arguments keys;
    redis::Arguments arguments;
    /// Where it may publish.
    QByteArray channel;
    /// The server turns it away if it arrives after the client has given up on it.
    bool mustBeOnTime = false;
};

/// What a transition answered. lua/replies.lua has the codes.
struct Outcome {
    qint64 status;
    /// The tokens, the member that is busy, or how many clients wait: each transition says which.
    QList<qint64> details;
    /// False if the primary has replicas, and none confirmed it in time.
    bool isReplicated = true;

    [[nodiscard]] bool isDone() const { return status == -2; }
    [[nodiscard]] bool isBusy() const { return status >= -1; }
    /// When a busy lock is worth another try although nothing was announced.
    [[nodiscard]] TimePoint retryAt(TimePoint askedAt) const;
    /// Of a grant of these locks.
    [[nodiscard]] std::vector<FencingToken> tokensOf(const Members& locks) const;
};

/// The script, keys and arguments of each step, as the lock's traits call for.
namespace transitions {

/// `writer` is the field under which a reader's owner also writes, if it does.
[[nodiscard]] Operation take(const Hold& hold, Milliseconds lease, const QByteArray& writer);
/// For locks that can be joined, with one field, the fenced ones first.
[[nodiscard]] Operation takeAll(std::span<const CommandSlot> members, Milliseconds lease, size_t checkFirst);
[[nodiscard]] Operation handOver(const Hold& holder, const Hold& successor, Milliseconds lease);
[[nodiscard]] Operation reenter(const Hold& hold, const SingleLock& lock, Milliseconds lease);
/// A count of 0 leaves it as it is.
[[nodiscard]] Operation extend(const Hold& hold, qsizetype count, Milliseconds lease);
[[nodiscard]] Operation setLease(const Hold& hold, Milliseconds lease);
[[nodiscard]] Operation raiseToken(const Hold& hold, qint64 token);
/// Also takes a waiter out of a fair lock's queue.
[[nodiscard]] Operation release(const Hold& hold);
[[nodiscard]] Operation force(const SingleLock& lock);

} // namespace transitions

} // namespace lockscope::engine
