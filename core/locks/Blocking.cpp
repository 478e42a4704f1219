#include "lockscope/locks/Blocking.h"

#include "lockscope/base/platform/Platform.h"
#include "lockscope/locks/engine/ClientHandle.h"

#include <cmath>
#include <unordered_map>

namespace lockscope {

namespace {

/// Nobody else could unlock for a thread that has ended, and the watchdog would renew its locks for ever.
Owner ownerUntilThreadExit()
{
    const Owner owner;
    platform::atThreadExit([owner, forks = platform::forkCount()] {
        if (platform::forkCount() == forks)
            engine::ClientHandle::abandon(owner);
    });
    return owner;
}

} // namespace

LockError::LockError(const Error& error)
    : std::runtime_error(error.message.toStdString())
    , m_code(error.code)
{
}

struct BlockingLock::Leases {
    std::mutex mutex;
    std::unordered_map<qint64, std::vector<Lease>> byOwner;

    void dropLatest(Owner owner)
    {
        const std::scoped_lock guard(mutex);
        const auto own = byOwner.find(owner.id());
        if (own == byOwner.end())
            return;
        own->second.pop_back();
        if (own->second.empty())
            byOwner.erase(own);
    }
};

BlockingLock::BlockingLock(Runtime& runtime, Lockable lockable)
    : m_runtime(&runtime)
    , m_lockable(std::move(lockable))
    , m_leases(std::make_shared<Leases>())
{
}

Owner BlockingLock::thisThread()
{
    thread_local const Owner owner = ownerUntilThreadExit();
    return owner;
}

Attempt BlockingLock::acquire(const Terms& terms)
{
    const auto owner = thisThread();
    auto attempt = m_runtime->wait([&] { return m_lockable.acquire(owner, terms); });
    if (attempt && *attempt) {
        const std::scoped_lock guard(m_leases->mutex);
        m_leases->byOwner[owner.id()].push_back(**attempt);
    }
    return attempt;
}

Attempt BlockingLock::tryAcquire()
{
    return acquire({.wait = m_lockable.defaults().wait});
}

Result<> BlockingLock::release()
{
    const auto owner = thisThread();
    // After a fork(), a thread that is gone may have the mutex.
    if (!m_runtime->isInherited())
        m_leases->dropLatest(owner);
    // Once it has the lock, another thread may destroy this object, as it may a std::mutex.
    return m_runtime->wait([lockable = m_lockable, owner] { return lockable.unlock(owner); });
}

Result<bool> BlockingLock::isHeld() const
{
    return m_runtime->wait([this, owner = thisThread()] { return m_lockable.isHeld(owner); });
}

template <typename Call>
auto BlockingLock::onSingleLock(const Call& call) const
{
    return Lock::from(m_lockable).and_then([&](const Lock& single) {
        return m_runtime->wait([&] { return std::invoke(call, single); });
    });
}

Result<bool> BlockingLock::isLocked() const
{
    return onSingleLock(&Lock::isLocked);
}

Result<int> BlockingLock::holdCount() const
{
    return onSingleLock([owner = thisThread()](const Lock& single) { return single.holdCount(owner); });
}

Result<std::optional<Milliseconds>> BlockingLock::remainingTtl() const
{
    return onSingleLock(&Lock::remainingTtl);
}

Result<bool> BlockingLock::forceUnlock() const
{
    return onSingleLock(&Lock::forceUnlock);
}

std::optional<Lease> BlockingLock::lease() const
{
    const std::scoped_lock guard(m_leases->mutex);
    const auto own = m_leases->byOwner.find(thisThread().id());
    return own != m_leases->byOwner.end() ? std::optional(own->second.back()) : std::nullopt;
}

void BlockingLock::lock()
{
    if (const auto attempt = acquire(); !attempt)
        throw LockError(attempt.error());
}

bool BlockingLock::tryOrThrow(double milliseconds)
{
    constexpr double forEver = 1e15;
    const auto attempt =
        acquire({.wait = Milliseconds(std::llround(std::ceil(std::clamp(milliseconds, 0.0, forEver))))});
    if (!attempt)
        throw LockError(attempt.error());
    return attempt->has_value();
}

BlockingReadWriteLock::BlockingReadWriteLock(Runtime& runtime, const Lock& read, const Lock& write)
    : BlockingLock(runtime, write)
    , m_read(runtime, read)
{
}

BlockingClient::BlockingClient(Runtime& runtime, const LockOptions& options)
    : m_runtime(runtime)
{
    if (!m_runtime.wait([&] { return open(options); }))
        m_client = std::make_unique<LockClient>(options); // This is the I/O thread, or it is gone.
}

BlockingClient::~BlockingClient()
{
    std::ignore = m_runtime.wait([this] { return close(); });
    if (m_runtime.isInherited())
        std::ignore = m_client.release();
}

Task<Result<>> BlockingClient::open(LockOptions options)
{
    m_client = std::make_unique<LockClient>(options);
    co_return Result<>();
}

Task<Result<>> BlockingClient::close()
{
    co_await m_client->close();
    m_client.reset();
    co_return Result<>();
}

BlockingLock BlockingClient::lock(const LockName& name, LockKind kind) const
{
    return {m_runtime, m_client->lock(name, kind)};
}

BlockingReadWriteLock BlockingClient::readWriteLock(const LockName& name) const
{
    return {m_runtime, m_client->lock(name, LockKind::Read), m_client->lock(name, LockKind::Write)};
}

} // namespace lockscope
