#pragma once

#include "lockscope/locks/engine/ClientHandle.h"
#include "lockscope/locks/engine/KindTraits.h"
#include "lockscope/locks/engine/Strategy.h"

namespace lockscope::engine {

class Hold;

/// A name and a kind on one client.
class SingleLock final : public Strategy {
public:
    SingleLock(std::shared_ptr<ClientHandle> itsClient, QByteArray itsName, LockKind itsKind);

    [[nodiscard]] Task<Attempt> acquire(Request request) const override;
    [[nodiscard]] Task<Result<>> release(Owner owner, const Lease* lease) const override;
    [[nodiscard]] Task<Result<bool>> isHeld(Owner owner) const override;

    /// As release(), for the MultiLock that made the entry.
    [[nodiscard]] Task<Result<>> releaseFor(size_t group, Owner owner, const Lease* lease) const;
    [[nodiscard]] Task<Result<bool>> forceRelease() const;
    [[nodiscard]] Task<Result<bool>> isLocked() const;
    [[nodiscard]] Task<Result<int>> holdCount(Owner owner) const;
    [[nodiscard]] Task<Result<std::optional<Milliseconds>>> remainingTtl() const;

    /// Null unless the owner holds the lock, as far as the client knows.
    [[nodiscard]] std::shared_ptr<Hold> heldBy(Owner owner) const;
    /// Why the request may not start or go on, if so.
    [[nodiscard]] Result<> admit(const Request& request) const;

    [[nodiscard]] std::shared_ptr<const SingleLock> shared() const;
    [[nodiscard]] Error cancelled() const;
    [[nodiscard]] Error notOwner() const;
    /// The sentence has a place for the name.
    [[nodiscard]] Error lost(const QString& sentence) const;
    [[nodiscard]] Error ranOut() const;

    const std::shared_ptr<ClientHandle> client;
    const QByteArray name;
    const LockKind kind;
    const KindTraits& traits;
    const QByteArray channel;

private:
    /// For an owner that holds the lock already, or has a command under way for it.
    [[nodiscard]] Task<Attempt> acquireAgain(Request request) const;
};

using Members = std::vector<std::shared_ptr<const SingleLock>>;

enum class GroupKind : quint8 { RedLock, MultiLock };
/// The same for every group of this kind and these members, in any order, and never 0.
[[nodiscard]] size_t identityOf(GroupKind kind, const Members& members);

} // namespace lockscope::engine
