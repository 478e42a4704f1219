#pragma once

#include "lockscope/locks/engine/Poll.h"
#include "lockscope/locks/engine/SingleLock.h"

namespace lockscope::engine {

/// A RedLock, the same in both profiles.
///
/// A round tries every member at once. Contenders that did only that would split the votes, so under contention each
/// first waits for one member, the gate, and then tries the rest.
class MajorityOf final : public Strategy {
public:
    explicit MajorityOf(const Members& members);

    [[nodiscard]] Task<Attempt> acquire(Owner owner, Terms terms) const override;
    [[nodiscard]] Task<Result<>> release(Owner owner, std::optional<Lease> only) const override;
    [[nodiscard]] Task<Result<bool>> isHeld(Owner owner) const override;

private:
    using Answers = std::vector<std::optional<Attempt>>;

    [[nodiscard]] size_t quorum() const { return m_members.size() / 2 + 1; }
    [[nodiscard]] std::optional<size_t> gateInUse() const;

    [[nodiscard]] std::optional<Lease> majorityIn(const Answers& answers, bool waited) const;
    [[nodiscard]] static std::optional<size_t> firstBusy(const Answers& answers);
    [[nodiscard]] Task<Answers> playRound(Owner owner, Terms terms, std::optional<size_t> gate) const;
    /// The error of one server, if so many failed that no majority could answer.
    template <typename Answer>
    [[nodiscard]] std::optional<Error> blockingError(const std::vector<std::optional<Answer>>& answers) const;
    template <typename Answer>
    [[nodiscard]] Task<> close(std::shared_ptr<Poll<Answer>> poll) const;
    [[nodiscard]] Task<> rollBack(Owner owner, Answers answers) const;

    Members m_members;
};

} // namespace lockscope::engine
