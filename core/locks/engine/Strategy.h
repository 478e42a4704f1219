#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/locks/Lease.h"
#include "lockscope/locks/Owner.h"

namespace lockscope::engine {

class ClientHandle;

/// One call that takes a lock. A MultiLock or RedLock passes it on to its members.
struct Request {
    /// Unique, and higher for a later call. Each lock remembers which requests entered it.
    qint64 id;
    Owner owner;
    /// A moment that has passed means one try.
    TimePoint deadline;
    /// Left out: the watchdog's.
    std::optional<Milliseconds> lease;
    std::stop_token stop;
    /// The MultiLock that makes it, or 0.
    size_t group = 0;
    /// It will be undone through its Lease, so a plain unlock should undo another.
    bool isGuarded = false;
    /// Its lease counts for 1 % and 2 ms less.
    bool allowsForDrift = false;
};

/// What is behind a Lockable. It never changes. Its coroutines keep it alive, since the handle may be a temporary.
class Strategy : public std::enable_shared_from_this<Strategy> {
public:
    Strategy() = default;
    virtual ~Strategy() = default;
    Q_DISABLE_COPY_MOVE(Strategy)

    [[nodiscard]] virtual Task<Attempt> acquire(Request request) const = 0;
    /// Undoes the request that was given `lease`, or with none the owner's latest. The lease is read at once.
    [[nodiscard]] virtual Task<Result<>> release(Owner owner, const Lease* lease) const = 0;
    [[nodiscard]] virtual Task<Result<bool>> isHeld(Owner owner) const = 0;

protected:
    /// Yields why the client cannot be used here. If it is on another thread, that one starts the release.
    [[nodiscard]] Task<Result<>> releaseWithoutContext(ClientHandle& client, Owner owner, const Lease* lease) const;
};

/// Rounded up, so that a wait for this long does not end before the deadline.
[[nodiscard]] inline Milliseconds timeUntil(TimePoint deadline)
{
    return std::max(std::chrono::ceil<Milliseconds>(deadline - now()), 0ms);
}

/// A task that has already ended.
template <typename T>
[[nodiscard]] Task<T> finished(T result)
{
    co_return result;
}

} // namespace lockscope::engine
