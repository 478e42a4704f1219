#pragma once

#include "lockscope/locks/engine/Hold.h"
#include "lockscope/redis/Command.h"
#include "lockscope/redis/Script.h"

#include <span>

namespace lockscope::engine {

/// One atomic change to one lock, or to the members of one MultiLock.
struct Operation {
    const redis::Script* script;
    redis::Arguments keys;
    redis::Arguments arguments;
    /// Where it may publish.
    QByteArray channel;
};

/// What a transition answered. lua/replies.lua has the codes.
struct Outcome {
    qint64 status;
    /// A token, the member that is busy, or how many clients wait: each transition says which.
    std::optional<qint64> detail;
    /// Of the reply that brought it.
    quint64 origin = 0;

    [[nodiscard]] bool isDone() const { return status == -2; }
    [[nodiscard]] bool isBusy() const { return status >= -1; }
    /// When a busy lock is worth another try although nothing was announced.
    [[nodiscard]] TimePoint retryAt() const { return status < 0 ? never : deadlineAfter(Milliseconds(status) + 1ms); }
};

/// Which script, keys and arguments each kind of lock needs for each step. Everything else is common to the kinds.
namespace transitions {

[[nodiscard]] Operation take(const Hold& hold, Milliseconds lease);
/// For exclusive locks that are not fair, with one holder, the fenced ones first.
[[nodiscard]] Operation takeAll(std::span<const Turn> turns, Milliseconds lease, size_t checkFirst);
[[nodiscard]] Operation handOver(const QByteArray& holder, const Hold& heir, Milliseconds lease);
/// A lease of zero, which only a reader may give, leaves the leases as they are.
[[nodiscard]] Operation recount(const Hold& hold, qsizetype count, Milliseconds lease, const SingleLock* entering);
[[nodiscard]] Operation renew(const Hold& hold, Milliseconds lease);
/// Also takes a waiter out of a fair lock's queue.
[[nodiscard]] Operation release(const Hold& hold);
[[nodiscard]] Operation force(const SingleLock& lock);

} // namespace transitions

} // namespace lockscope::engine
