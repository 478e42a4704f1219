#include "lockscope/locks/LockClient.h"

#include "lockscope/locks/engine/Session.h"

namespace lockscope {

LockClient::LockClient(const LockOptions& options)
    : m_ownClock(std::make_unique<Clock>())
    , m_session(std::make_unique<engine::Session>(*this, *m_ownClock, options))
{
}

LockClient::LockClient(Clock& clock, const LockOptions& options)
    : m_session(std::make_unique<engine::Session>(*this, clock, options))
{
}

LockClient::~LockClient()
{
    m_session->stop();
    m_session->scope.join();
    m_session->home->session = nullptr;
    m_session->loseWhatIsLeft();
}

Lock LockClient::lock(const QByteArray& name, LockKind kind) const
{
    return Lock(std::make_shared<engine::SingleLock>(m_session->home, name, kind));
}

Task<> LockClient::close()
{
    m_session->stop();
    co_await m_session->scope.drain();
    m_session->loseWhatIsLeft();
}

const QByteArray& LockClient::id() const
{
    return m_session->id;
}

redis::Client& LockClient::redis() const
{
    return *m_session->redis;
}

qsizetype LockClient::backlog() const
{
    return m_session->batcher.backlog();
}

std::optional<LockClient::LeaseRange> LockClient::leaseRange() const
{
    std::optional<LeaseRange> range;
    const auto moment = now();
    for (const auto& hold : m_session->holds.held()) {
        const auto left = std::max<Duration>(hold->validUntil() - moment, 0s);
        range = range ? LeaseRange{std::min(range->shortest, left), std::max(range->longest, left)}
                      : LeaseRange{left, left};
    }
    return range;
}

} // namespace lockscope
