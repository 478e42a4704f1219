#pragma once

#include "lockscope/locks/engine/Quorum.h"
#include "lockscope/locks/engine/SingleLock.h"

namespace lockscope::engine {

/// A RedLock, the same in both profiles. Only a load test that imitates Redisson goes through the members in turn.
///
/// A round tries every member at once. Contenders that did only that would split the votes, so under contention each
/// first waits for one member, the gate, and then tries the rest.
///
/// Each acquisition has a majority of its own, and an unlock undoes one acquisition on exactly the members that
/// granted it.
class RedLockStrategy final : public Strategy {
public:
    explicit RedLockStrategy(Members members);

    [[nodiscard]] Task<Attempt> acquire(Request request) const override;
    [[nodiscard]] Task<Result<>> release(Owner owner, const Lease* lease) const override;
    [[nodiscard]] Task<Result<bool>> isHeld(Owner owner) const override;

private:
    using Answers = std::vector<std::optional<Attempt>>;

    [[nodiscard]] size_t majority() const { return m_members.size() / 2 + 1; }
    /// Of a client that lives on this thread, if any does.
    [[nodiscard]] ClientContext* anyContext() const;
    [[nodiscard]] std::optional<size_t> gateInUse() const;

    [[nodiscard]] Task<Answers> askAll(Request request, std::optional<size_t> gate) const;
    [[nodiscard]] Task<Answers> askInTurn(Request request) const;
    /// Redisson unlocks on every server, and sits through its retries for one that is down.
    [[nodiscard]] Task<Result<>> undoInTurn(Owner owner, qint64 request) const;
    [[nodiscard]] bool imitatesRedisson() const;
    /// Yields nothing if too few granted it.
    [[nodiscard]] Task<Attempt> combine(const Answers* answers, const Request* request, bool hasWaited) const;
    /// Brings a majority of the counters up to the highest token, which any later majority then draws above.
    [[nodiscard]] Task<Result<FencingToken>> agreeOnToken(const Answers* answers, Owner owner) const;
    [[nodiscard]] std::optional<qint64> requestToUndo(Owner owner, const Lease* lease) const;
    [[nodiscard]] Task<Result<>> undo(Owner owner, qint64 request) const;

    template <typename Answer>
    [[nodiscard]] Task<> decide(std::shared_ptr<Quorum<Answer>> quorum) const;
    /// The error of one server, if so many failed that no majority could answer.
    template <typename Answer>
    [[nodiscard]] std::optional<Error> blockingError(const std::vector<std::optional<Answer>>& answers) const;

    Members m_members;
    size_t m_identity;
};

} // namespace lockscope::engine
