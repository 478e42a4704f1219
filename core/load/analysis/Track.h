#pragma once

#include "lockscope/load/analysis/Finding.h"
#include "lockscope/load/clients/KeySpace.h"

namespace lockscope::load::engine {

/// A turn whose lock has no name yet, since few are ever shown.
struct SlotTurn : Turn {
    Slot slot = 0;
    /// Otherwise `ended` is only as far as it is known to have come.
    bool isOver = false;
};

/// One contender's present or latest turn, as far as its events have arrived.
struct Track {
    enum class State : quint8 { Idle, Waiting, Granted };

    struct Claim {
        Slot slot;
        /// The lock's count of grants when it was asked for, or when the contender last got a member.
        quint32 grantsBefore;
        std::optional<Duration> gathered;
    };

    ContenderId who;
    State state = State::Idle;
    Ending ending = Ending::Open;
    bool shared = false;
    bool isStarved = false;
    /// The most who waited for one of its locks when it asked, itself included.
    int waitersAtFirst = 0;
    /// While it has some members of a MultiLock: the one that it waits for.
    std::optional<Slot> wanted;
    std::vector<Claim> claims;

    Duration asked{};
    Duration roundBegan{};
    /// When it last got a member, or when the turn ended.
    Duration changed{};
    std::optional<Duration> entered;
    std::optional<Duration> leaseLost;
    std::optional<qint64> token;

    /// `reached` is where a turn ends that is still going on.
    [[nodiscard]] SlotTurn turnOn(const Claim& claim, Duration reached) const
    {
        const bool isOver = state == State::Idle;
        return {{.who = who,
                 .shared = shared,
                 .asked = roundBegan,
                 .gathered = claim.gathered,
                 .entered = entered,
                 .leaseLost = leaseLost,
                 .ended = isOver ? changed : std::max(changed, reached),
                 .ending = ending,
                 .token = token},
                claim.slot,
                isOver};
    }
};

} // namespace lockscope::load::engine
