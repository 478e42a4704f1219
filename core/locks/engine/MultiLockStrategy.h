#pragma once

#include "lockscope/locks/engine/SingleLock.h"

namespace lockscope::engine {

/// A MultiLock. Where its policy and its members allow, it takes them in one script, and so never holds some while it
/// waits for others. Otherwise it takes them in MultiLockRounds.
class MultiLockStrategy final : public Strategy {
public:
    explicit MultiLockStrategy(Members itsMembers);

    [[nodiscard]] Task<Attempt> acquire(Request request) const override;
    [[nodiscard]] Task<Result<>> release(Owner owner, const Lease* lease) const override;
    [[nodiscard]] Task<Result<bool>> isHeld(Owner owner) const override;

    /// Of the first `count` in `order`, each whatever becomes of the others.
    [[nodiscard]] Task<Result<>> releaseFirst(size_t count, Owner owner, const Lease* lease) const;
    /// The client whose policy it follows, and which sends its signals.
    [[nodiscard]] const ClientHandle& client() const { return *members.front()->client; }

    /// As they were given.
    const Members members;
    /// Their places there, in the order in which they are taken one by one.
    const std::vector<size_t> order;

private:
    [[nodiscard]] bool fitsOneScript(const ClientContext& context, Owner owner) const;
    [[nodiscard]] Task<Attempt> acquireAfterDiscovery(Request request) const;
    [[nodiscard]] Task<Result<>> releaseAs(size_t group, size_t count, Owner owner, const Lease* lease) const;
    [[nodiscard]] Task<Result<>> releaseOneByOne(size_t group, size_t count, Owner owner,
                                                 std::optional<Lease> lease) const;

    size_t m_identity;
};

/// Waits for all, and yields the first error.
[[nodiscard]] Task<Result<>> allSucceed(std::vector<Task<Result<>>> tasks);

} // namespace lockscope::engine
