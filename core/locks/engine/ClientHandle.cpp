#include "lockscope/locks/engine/ClientHandle.h"

#include "lockscope/base/platform/Platform.h"
#include "lockscope/locks/engine/ClientContext.h"

#include <set>

namespace lockscope::engine {

Q_LOGGING_CATEGORY(logging, "lockscope.locks", QtWarningMsg)

namespace {

struct OpenClients {
    std::mutex mutex;
    std::set<ClientHandle*> handles;
};

/// Never destroyed, since a thread can end after main() has.
OpenClients& openClients()
{
    static auto* const clients = new OpenClients;
    return *clients;
}

} // namespace

ClientHandle::ClientHandle(LockOptions itsOptions, ClientContext& context, QObject& receiver)
    : options(std::move(itsOptions))
    , policy(options.policy != nullptr ? *options.policy : Policy::of(options.profile))
    , m_forkCount(platform::forkCount())
    , m_context(&context)
    , m_receiver(&receiver)
{
    const std::scoped_lock guard(openClients().mutex);
    openClients().handles.insert(this);
}

bool ClientHandle::isInherited() const
{
    return platform::forkCount() != m_forkCount;
}

Error ClientHandle::unavailable() const
{
    if (isInherited())
        return {ErrorCode::InvalidInput, Tr::tr("A lock client cannot be used after fork(). Make one in the child.")};
    const std::scoped_lock guard(m_mutex);
    if (m_receiver != nullptr && !isOnItsThread())
        return {ErrorCode::InvalidInput, Tr::tr("A lock was used on another thread than its client's.")};
    return {ErrorCode::Cancelled, Tr::tr("The lock client is closed.")};
}

void ClientHandle::post(std::function<void()> work)
{
    if (isInherited())
        return;
    const std::scoped_lock guard(m_mutex);
    if (m_receiver == nullptr)
        return;
    m_posted.push_back(std::move(work));
    QMetaObject::invokeMethod(m_receiver, [this] { runPosted(); }, Qt::QueuedConnection);
}

void ClientHandle::runPosted()
{
    std::unique_lock guard(m_mutex);
    const auto posted = std::exchange(m_posted, {});
    guard.unlock();
    for (const auto& work : posted)
        work();
}

void ClientHandle::abandon(Owner owner)
{
    const std::scoped_lock guard(openClients().mutex);
    for (auto* handle : openClients().handles)
        handle->post([handle, owner] { handle->m_context->holds.abandon(owner); });
}

void ClientHandle::detach()
{
    m_context = nullptr;
    const std::scoped_lock guard(openClients().mutex, m_mutex);
    openClients().handles.erase(this);
    m_receiver = nullptr;
    m_posted.clear();
}

} // namespace lockscope::engine
