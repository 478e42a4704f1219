#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/locks/Lease.h"
#include "lockscope/locks/Owner.h"

namespace lockscope {

namespace engine {
class Strategy;
}
class Guard;
class Lock;

/// A Lock, a MultiLock or a RedLock: a handle that is cheap to copy and holds no state, so any two handles to a lock
/// are interchangeable. Make it anywhere, and call it on the thread of its clients. Once a client is destroyed, calls
/// fail with ErrorCode::Cancelled. On another thread, or in the child of a fork(), they fail at once.
class Lockable {
public:
    /// What lock() and tryLock() come down to.
    [[nodiscard]] Task<Attempt> acquire(Owner owner, const Terms& terms) const;

    /// Waits as long as it takes.
    [[nodiscard]] Task<Result<Lease>> lock(Owner owner, std::stop_token stop = {}) const;
    [[nodiscard]] Task<Result<Lease>> lock(Owner owner, Milliseconds lease, std::stop_token stop = {}) const;

    /// Tries once, or for as long as the lock's preset says.
    [[nodiscard]] Task<Attempt> tryLock(Owner owner) const;
    [[nodiscard]] Task<Attempt> tryLock(Owner owner, Milliseconds wait, std::optional<Milliseconds> lease = {}) const;

    /// Like acquire(), but yields a guard that unlocks when it goes out of scope.
    [[nodiscard]] Task<Result<std::optional<Guard>>> guard(Owner owner, const Terms& terms = {}) const;

    /// Undoes one acquisition. It fails with ErrorCode::NotOwner, and touches nobody's hold, if the owner does not hold
    /// the lock or has lost it. After any other error the release is finished in the background: do not call it again.
    [[nodiscard]] Task<Result<>> unlock(Owner owner) const;

    /// Asks the servers.
    [[nodiscard]] Task<Result<bool>> isHeld(Owner owner) const;

    /// The wait of a plain tryLock(), and the lease of any acquisition that names none.
    struct Defaults {
        Milliseconds wait = 0ms;
        std::optional<Milliseconds> lease;
    };
    void setDefaults(const Defaults& defaults) { m_defaults = defaults; }
    [[nodiscard]] const Defaults& defaults() const { return m_defaults; }

protected:
    explicit Lockable(std::shared_ptr<const engine::Strategy> strategy);

    [[nodiscard]] const std::shared_ptr<const engine::Strategy>& strategy() const { return m_strategy; }

private:
    friend class Guard;
    friend class Lock;

    std::shared_ptr<const engine::Strategy> m_strategy;
    Defaults m_defaults;
};

/// Holds a lock until it is destroyed, which starts the release and does not wait for it.
/// It undoes its own acquisition and no other, and may be destroyed on any thread.
class [[nodiscard]] Guard {
public:
    Guard(Lockable lockable, Owner owner, Lease lease);
    ~Guard();
    Guard(Guard&& other) noexcept;
    Guard& operator=(Guard&& other) noexcept;
    Q_DISABLE_COPY(Guard)

    [[nodiscard]] const Lease& lease() const { return m_lease; }

    /// Releases now, for a caller who wants to know how it went.
    [[nodiscard]] Task<Result<>> unlock();

private:
    std::optional<Lockable> m_lockable;
    Owner m_owner;
    Lease m_lease;
};

} // namespace lockscope
