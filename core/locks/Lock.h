#pragma once

#include "lockscope/locks/LockKind.h"
#include "lockscope/locks/Lockable.h"

namespace lockscope {

namespace engine {
class SingleLock;
}

/// One lock on one server. LockClient::lock() and LockFactory make them.
class Lock : public Lockable {
public:
    explicit Lock(std::shared_ptr<const engine::SingleLock> single);
    /// An error for a MultiLock or a RedLock.
    [[nodiscard]] static Result<Lock> from(const Lockable& lockable);

    [[nodiscard]] const QByteArray& name() const;
    [[nodiscard]] LockKind kind() const;

    /// Whether anyone holds it; of a read/write lock, this side of it.
    [[nodiscard]] Task<Result<bool>> isLocked() const;
    /// How often the owner has entered it, or 0 if the server no longer has that hold.
    [[nodiscard]] Task<Result<int>> holdCount(Owner owner) const;
    /// Nothing if it is free, and `Milliseconds::max()` if it never expires.
    [[nodiscard]] Task<Result<std::optional<Milliseconds>>> remainingTtl() const;

    /// Takes it from its holder, wakes the waiters, and says whether it was held. A key that is not a hash is
    /// refused. The holder runs on, and learns of it at its next renewal or unlock.
    [[nodiscard]] Task<Result<bool>> forceUnlock() const;

    [[nodiscard]] std::shared_ptr<const engine::SingleLock> single() const;
};

/// All of several locks, of any kinds and on any servers, or none of them.
class MultiLock : public Lockable {
public:
    /// An empty list is an error, and a lock that is listed twice counts once. The first member's client gives the
    /// profile and reports rollbacks, and its defaults become those of the whole.
    [[nodiscard]] static Result<MultiLock> of(const std::vector<Lock>& members);

private:
    using Lockable::Lockable;
};

/// A majority of several locks, each on a server of its own. Its lease allows for clock drift of 1 % and 2 ms, and is
/// lost when the majority is. If all members are fenced, its token rises whichever majority grants it.
class RedLock : public Lockable {
public:
    /// The same rules as for a MultiLock. Every contender must list the servers in the same order.
    [[nodiscard]] static Result<RedLock> of(const std::vector<Lock>& members);

private:
    using Lockable::Lockable;
};

} // namespace lockscope
