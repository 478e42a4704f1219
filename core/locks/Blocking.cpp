#include "lockscope/locks/Blocking.h"

#include <cmath>
#include <unordered_map>

namespace lockscope {

LockError::LockError(const Error& error)
    : std::runtime_error(error.message.toStdString())
    , m_code(error.code)
{
}

struct BlockingLock::Leases {
    std::mutex mutex;
    std::unordered_map<qint64, std::vector<Lease>> byOwner;
};

BlockingLock::BlockingLock(Runtime& runtime, Lockable lockable)
    : m_runtime(&runtime)
    , m_lockable(std::move(lockable))
    , m_leases(std::make_shared<Leases>())
{
}

Owner BlockingLock::thisThread()
{
    thread_local const Owner owner;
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
    std::unique_lock guard(m_leases->mutex);
    if (const auto own = m_leases->byOwner.find(owner.id()); own != m_leases->byOwner.end()) {
        own->second.pop_back();
        if (own->second.empty())
            m_leases->byOwner.erase(own);
    }
    guard.unlock();
    // Once it has the lock, another thread may destroy this object, as it may a std::mutex.
    return m_runtime->wait([lockable = m_lockable, owner] { return lockable.unlock(owner); });
}

Result<bool> BlockingLock::isHeld() const
{
    return m_runtime->wait([this, owner = thisThread()] { return m_lockable.isHeld(owner); });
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
    , m_isAgainstPolling(!options.pollsNearServer)
{
    m_runtime.m_clientsAgainstPolling += m_isAgainstPolling ? 1 : 0;
    if (!m_runtime.wait([&] { return open(options); }))
        m_client = std::make_unique<LockClient>(options); // This is the I/O thread.
}

BlockingClient::~BlockingClient()
{
    std::ignore = m_runtime.wait([this] { return close(); });
    m_runtime.m_clientsAgainstPolling -= m_isAgainstPolling ? 1 : 0;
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

BlockingLock BlockingClient::lock(const QByteArray& name, LockKind kind) const
{
    return {m_runtime, m_client->lock(name, kind)};
}

BlockingReadWriteLock BlockingClient::readWriteLock(const QByteArray& name) const
{
    return {m_runtime, m_client->lock(name, LockKind::Read), m_client->lock(name, LockKind::Write)};
}

} // namespace lockscope
