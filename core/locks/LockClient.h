#pragma once

#include "lockscope/locks/Lock.h"
#include "lockscope/locks/LockOptions.h"
#include "lockscope/redis/Client.h"

namespace lockscope {

namespace engine {
class ClientContext;
}

/// What a RedissonClient is to a Java service: an id, connections to one deployment, and a watchdog.
/// It belongs to the thread that made it, which needs a Qt event loop. It connects when first used.
class LockClient : public QObject {
    Q_OBJECT

public:
    explicit LockClient(const LockOptions& options);
    /// On a scheduler that can be frozen, and which must outlive the client.
    LockClient(Scheduler& scheduler, const LockOptions& options);
    /// Closes it, in a nested event loop if anything is under way. Await close() first to avoid that.
    ~LockClient() override;

    /// Safe from any thread.
    [[nodiscard]] Lock lock(const LockName& name, LockKind kind = LockKind::Reentrant) const;

    /// Cancels every wait, stops the watchdog and finishes the releases that are under way. Locks that are still held
    /// are not released, as their holders may be at work: they are reported lost, and expire.
    [[nodiscard]] Task<> close();

    /// The UUID that the owners of its locks start with in Redis.
    [[nodiscard]] const QByteArray& id() const;
    /// Its own writable connection, and through that its Link.
    [[nodiscard]] redis::Client& redis() const;

    /// How many of its lock operations the server has yet to answer.
    [[nodiscard]] qsizetype backlog() const;

    /// The least and the most time left among the locks that it holds.
    struct LeaseRange {
        Duration shortest;
        Duration longest;
    };
    [[nodiscard]] std::optional<LeaseRange> leaseRange() const;

Q_SIGNALS:
    /// `leaseLeft` is what remained just before. No slot may destroy the client.
    void renewed(const QByteArray& name, lockscope::Owner owner, lockscope::Duration leaseLeft);
    /// The lease lasts until it runs out, and a later renewal may still save it.
    void renewalFailed(const QByteArray& name, lockscope::Owner owner, const lockscope::Error& error);
    /// Once for each lock that was held and is found to be gone, or whose lease has run out.
    void leaseLost(const QByteArray& name, lockscope::Owner owner);
    /// A MultiLock that goes one by one has a member, and turns to the next.
    void memberTaken(lockscope::Owner owner, const QByteArray& taken, const QByteArray& next);
    /// A MultiLock or RedLock gives back the members that it had, for want of the rest.
    void rolledBack(lockscope::Owner owner);

private:
    std::unique_ptr<Scheduler> m_ownScheduler;
    std::unique_ptr<engine::ClientContext> m_context;
};

} // namespace lockscope
