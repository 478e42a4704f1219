#include "lockscope/locks/LockClient.h"

#include "lockscope/locks/engine/ClientContext.h"

namespace lockscope {

LockClient::LockClient(const LockOptions& options)
    : m_ownScheduler(std::make_unique<Scheduler>())
    , m_context(std::make_unique<engine::ClientContext>(*this, *m_ownScheduler, options))
{
}

LockClient::LockClient(Scheduler& scheduler, const LockOptions& options)
    : m_context(std::make_unique<engine::ClientContext>(*this, scheduler, options))
{
}

LockClient::~LockClient()
{
    // Its sockets and timers are the parent's too, and closing them properly would disturb it.
    if (m_context->handle->isInherited()) {
        std::ignore = m_context.release();
        std::ignore = m_ownScheduler.release();
        return;
    }
    m_context->stop();
    m_context->scope.join();
    m_context->loseWhatIsHeld();
    m_context->scope.join();
    m_context->handle->detach();
}

Lock LockClient::lock(const LockName& name, LockKind kind) const
{
    return Lock(std::make_shared<engine::SingleLock>(m_context->handle, name.bytes(), kind));
}

Task<> LockClient::close()
{
    if (m_context->handle->isInherited())
        co_return;
    m_context->stop();
    co_await m_context->scope.drain();
    m_context->loseWhatIsHeld();
    co_await m_context->scope.drain();
}

const QByteArray& LockClient::id() const
{
    return m_context->id;
}

redis::Client& LockClient::redis() const
{
    return *m_context->redis;
}

qsizetype LockClient::backlog() const
{
    return m_context->batcher.backlog();
}

std::optional<LockClient::LeaseRange> LockClient::leaseRange() const
{
    std::optional<LeaseRange> range;
    const auto moment = now();
    for (const auto& hold : m_context->holds.held()) {
        const auto left = std::max<Duration>(hold->validUntil() - moment, 0s);
        range = range ? LeaseRange{std::min(range->shortest, left), std::max(range->longest, left)}
                      : LeaseRange{left, left};
    }
    return range;
}

} // namespace lockscope
