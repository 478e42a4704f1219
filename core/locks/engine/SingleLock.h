#pragma once

#include "lockscope/locks/LockOptions.h"
#include "lockscope/locks/engine/Strategy.h"

namespace lockscope::engine {

class Session;

inline constexpr Milliseconds longestLease = std::chrono::days(366);

/// How a handle finds its client, and knows when that is gone.
struct Home {
    const LockOptions options;
    /// Only for the client's thread.
    Session* session;
};

/// Kinds on the same side of a name write the same field, so an owner of one re-enters the others.
enum class Side { Exclusive, Read, Write };

/// A name and a kind on one client.
class SingleLock final : public Strategy {
public:
    enum class Drift { Ignored, AllowedFor };

    SingleLock(std::shared_ptr<const Home> itsHome, QByteArray itsName, LockKind itsKind,
               Drift itsDrift = Drift::Ignored);

    [[nodiscard]] Task<Attempt> acquire(Owner owner, Terms terms) const override;
    [[nodiscard]] Task<Result<>> release(Owner owner, std::optional<Lease> only) const override;
    [[nodiscard]] Task<Result<bool>> isHeld(Owner owner) const override;

    /// Replaces the lease of the owner's latest acquisition.
    [[nodiscard]] Task<Result<>> changeLease(Owner owner, Milliseconds lease) const;
    [[nodiscard]] Task<Result<bool>> forceRelease() const;

    [[nodiscard]] Task<Result<bool>> isLocked() const;
    [[nodiscard]] Task<Result<int>> holdCount(Owner owner) const;
    [[nodiscard]] Task<Result<std::optional<Milliseconds>>> remainingTtl() const;

    /// On its client's clock, if the client is still there.
    [[nodiscard]] Task<> pause(Duration duration) const;
    [[nodiscard]] Milliseconds drawBetween(Milliseconds low, Milliseconds high) const;

    /// How often the owner has entered, as far as the client knows.
    [[nodiscard]] qsizetype knownCount(Owner owner) const;
    /// Why no acquisition may start on these terms, if so.
    [[nodiscard]] Result<> admit(const Terms& terms) const;
    /// Until when a lease that was asked for at that moment is certain to last.
    [[nodiscard]] TimePoint leaseEnd(TimePoint askedAt, Milliseconds lease) const;

    [[nodiscard]] Side side() const;
    [[nodiscard]] std::shared_ptr<const SingleLock> shared() const;
    [[nodiscard]] Error notOwner() const;
    [[nodiscard]] Error lostLease() const;
    [[nodiscard]] Error cancelled() const;

    const std::shared_ptr<const Home> home;
    const QByteArray name;
    const LockKind kind;
    const Drift drift;
    /// For a fair lock, what its waiters' channels start with.
    const QByteArray channel;

private:
    /// For bad terms, and for an owner that already has dealings with the lock.
    [[nodiscard]] Task<Attempt> acquireWithCare(Owner owner, Terms terms) const;
};

using Members = std::vector<std::shared_ptr<const SingleLock>>;

} // namespace lockscope::engine
