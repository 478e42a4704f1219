#pragma once

#include "lockscope/locks/LockClient.h"
#include "lockscope/locks/Runtime.h"

#include <stdexcept>

namespace lockscope {

/// Thrown by the members that the standard library calls, which have no other way to fail.
class LockError : public std::runtime_error {
public:
    explicit LockError(const Error& error);
    [[nodiscard]] ErrorCode code() const { return m_code; }

private:
    ErrorCode m_code;
};

/// A Lock, MultiLock or RedLock for threads that block. As in Java, the calling thread is the owner, and may re-enter.
/// What a thread still holds when it ends is released.
/// Any thread may use it, but for the I/O thread, on which signals and the callbacks of lost tokens run.
class BlockingLock {
public:
    /// The lockable must come from clients of this runtime.
    BlockingLock(Runtime& runtime, Lockable lockable);

    /// The owner that stands for the calling thread.
    [[nodiscard]] static Owner thisThread();

    [[nodiscard]] Attempt acquire(const Terms& terms = {});
    /// With the wait of the lock's preset.
    [[nodiscard]] Attempt tryAcquire();
    [[nodiscard]] Result<> release();
    [[nodiscard]] Result<bool> isHeld() const;

    // As Lock's, and an error for a MultiLock or RedLock.
    [[nodiscard]] Result<bool> isLocked() const;
    [[nodiscard]] Result<int> holdCount() const;
    [[nodiscard]] Result<std::optional<Milliseconds>> remainingTtl() const;
    [[nodiscard]] Result<bool> forceUnlock() const;

    /// Of this thread's latest acquisition through this object or a copy of it, until that is released.
    [[nodiscard]] std::optional<Lease> lease() const;

    // For std::unique_lock and std::scoped_lock. They throw LockError, except for unlock(): use release() or lease() to
    // learn whether the lock was held to the end.
    void lock();
    [[nodiscard]] bool try_lock() { return try_lock_for(0ms); }
    template <typename Rep, typename Period>
    [[nodiscard]] bool try_lock_for(std::chrono::duration<Rep, Period> wait)
    {
        // In floating point first, where a wait of duration::max() cannot overflow.
        return tryOrThrow(std::chrono::duration<double, std::milli>(wait).count());
    }
    template <typename TimeSource, typename Span>
    [[nodiscard]] bool try_lock_until(std::chrono::time_point<TimeSource, Span> deadline)
    {
        return try_lock_for(std::chrono::time_point<TimeSource, std::chrono::duration<double>>(deadline)
                            - TimeSource::now());
    }
    void unlock() noexcept { std::ignore = release(); }

private:
    struct Leases;

    template <typename Call>
    [[nodiscard]] auto onSingleLock(const Call& call) const;
    [[nodiscard]] bool tryOrThrow(double milliseconds);

    Runtime* m_runtime;
    Lockable m_lockable;
    std::shared_ptr<Leases> m_leases;
};

/// The write side of a read/write lock, with the read side as what std::shared_lock takes.
class BlockingReadWriteLock : public BlockingLock {
public:
    BlockingReadWriteLock(Runtime& runtime, const Lock& read, const Lock& write);

    [[nodiscard]] BlockingLock& readSide() { return m_read; }

    void lock_shared() { m_read.lock(); }
    [[nodiscard]] bool try_lock_shared() { return m_read.try_lock(); }
    [[nodiscard]] bool try_lock_shared_for(auto wait) { return m_read.try_lock_for(wait); }
    [[nodiscard]] bool try_lock_shared_until(auto deadline) { return m_read.try_lock_until(deadline); }
    void unlock_shared() noexcept { m_read.unlock(); }

private:
    BlockingLock m_read;
};

/// A LockClient that lives on a runtime's I/O thread. Destroying it ends its threads' waits with ErrorCode::Cancelled.
class BlockingClient {
public:
    BlockingClient(Runtime& runtime, const LockOptions& options);
    ~BlockingClient();
    Q_DISABLE_COPY_MOVE(BlockingClient)

    [[nodiscard]] BlockingLock lock(const LockName& name, LockKind kind = LockKind::Reentrant) const;
    [[nodiscard]] BlockingReadWriteLock readWriteLock(const LockName& name) const;

    /// For a LockFactory, the members of a MultiLock or RedLock, and the signals.
    [[nodiscard]] const LockClient& client() const { return *m_client; }

private:
    Task<Result<>> open(LockOptions options);
    Task<Result<>> close();

    Runtime& m_runtime;
    std::unique_ptr<LockClient> m_client;
};

} // namespace lockscope
