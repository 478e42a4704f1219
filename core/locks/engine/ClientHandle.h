#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/locks/LockOptions.h"
#include "lockscope/locks/Owner.h"
#include "lockscope/locks/engine/Policy.h"

#include <QLoggingCategory>

#include <mutex>
#include <thread>

namespace lockscope::engine {

Q_DECLARE_LOGGING_CATEGORY(logging)

class ClientContext;

/// How a lock finds its client. It outlives the client, and any thread may use it.
class ClientHandle {
public:
    /// On the client's thread, of which `receiver` is an object.
    ClientHandle(LockOptions itsOptions, ClientContext& context, QObject& receiver);

    /// Null if the client is destroyed, or belongs to another thread or to the parent of this process.
    [[nodiscard]] ClientContext* context() const { return isOnItsThread() ? m_context : nullptr; }
    /// Why context() is null, or the client is closing.
    [[nodiscard]] Error unavailable() const;
    [[nodiscard]] bool isInherited() const;

    /// Has the client's thread do the work, at the latest as the client closes. After that it is dropped.
    void post(std::function<void()> work);
    void runPosted();
    /// Has every client of the process give back what the owner holds.
    static void abandon(Owner owner);
    /// The client is being destroyed.
    void detach();

    const LockOptions options;
    const Policy& policy;

private:
    [[nodiscard]] bool isOnItsThread() const { return std::this_thread::get_id() == m_thread && !isInherited(); }

    const std::thread::id m_thread = std::this_thread::get_id();
    const int m_forkCount;
    ClientContext* m_context;

    mutable std::mutex m_mutex;
    QObject* m_receiver;
    std::vector<std::function<void()>> m_posted;
};

} // namespace lockscope::engine
