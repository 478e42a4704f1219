#pragma once

#include "lockscope/locks/engine/SingleLock.h"

namespace lockscope::engine {

/// A MultiLock.
///
/// The native profile takes the members in one script where it can, and so never holds some while it waits for others.
/// Otherwise they are taken one by one, in rounds: natively in an order that every client shares, and for the Redisson
/// profile in the order given, which can deadlock until a round ends.
class AllOf final : public Strategy {
public:
    explicit AllOf(Members members);

    [[nodiscard]] Task<Attempt> acquire(Owner owner, Terms terms) const override;
    [[nodiscard]] Task<Result<>> release(Owner owner, std::optional<Lease> only) const override;
    [[nodiscard]] Task<Result<bool>> isHeld(Owner owner) const override;

private:
    class Rounds;

    [[nodiscard]] bool isNative() const;
    [[nodiscard]] bool fitsOneScript(Owner owner) const;

    [[nodiscard]] Task<Attempt> acquireAfterDiscovery(Owner owner, Terms terms) const;
    [[nodiscard]] Task<Attempt> acquireAtOnce(Owner owner, Terms terms) const;
    [[nodiscard]] Task<Attempt> acquireInRounds(Owner owner, Terms terms) const;
    [[nodiscard]] Task<Result<>> changeLeases(Owner owner, Milliseconds lease) const;
    [[nodiscard]] Task<Result<>> releaseFirst(size_t count, Owner owner, const std::optional<Lease>& only) const;

    /// The first member's as they were given.
    std::shared_ptr<const Home> m_home;
    Members m_members;
};

} // namespace lockscope::engine
