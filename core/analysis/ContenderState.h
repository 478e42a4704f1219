#pragma once

#include "lockscope/analysis/Finding.h"

#include <memory>
#include <vector>

namespace lockscope::analysis {

/// An attempt whose lock has no name yet, since few are ever shown.
struct TrackedAttempt : LockAttempt {
    LockId lockId = 0;
    /// Otherwise `ended` is only as far as it is known to have come.
    bool isOver = false;
};

/// One contender's present or latest attempt, as far as its events have arrived.
struct ContenderState {
    enum class AttemptPhase : quint8 { Idle, Waiting, Granted };

    struct Claim {
        LockId lockId;
        /// The lock's count of grants when it was asked for, or when the contender last got a member.
        quint32 grantsBefore;
        std::optional<Duration> gathered;
        /// Set where it has this lock in another mode than it wants the next in.
        std::optional<bool> shared;
    };

    ContenderId who;
    AttemptPhase phase = AttemptPhase::Idle;
    AttemptEnd ending = AttemptEnd::Open;
    bool shared = false;
    bool isStarved = false;
    /// It is inside, and neither paused nor waiting for an inner lock.
    bool isWorking = false;
    quint8 depth = 0;
    /// The most who waited for one of its locks when it asked, itself included.
    int waitersAtFirst = 0;
    /// While it has an outer lock or some members of a MultiLock: the one that it waits for.
    std::optional<LockId> wanted;
    std::vector<Claim> claims;

    Duration asked{};
    Duration roundBegan{};
    /// When it last got a member, or when the attempt ended.
    Duration changed{};
    std::optional<Duration> entered;
    std::optional<Duration> leaseLost;
    std::optional<qint64> token;
    /// The attempt of the same flow that it is inside of.
    std::shared_ptr<ContenderState> outer;

    /// `reached` is where an attempt ends that is still going on.
    [[nodiscard]] TrackedAttempt attemptOn(const Claim& claim, Duration reached) const
    {
        const bool isOver = phase == AttemptPhase::Idle;
        return {{.who = who,
                 .shared = shared,
                 .asked = roundBegan,
                 .gathered = claim.gathered,
                 .entered = entered,
                 .leaseLost = leaseLost,
                 .ended = isOver ? changed : std::max(changed, reached),
                 .ending = ending,
                 .token = token},
                claim.lockId,
                isOver};
    }
};

} // namespace lockscope::analysis
