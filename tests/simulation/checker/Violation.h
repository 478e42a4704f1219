#pragma once

#include "simulation/base/Trace.h"

#include <array>

namespace lockscope::simulation {

struct Violation {
    enum class Kind {
        TwoHolders,    ///< Two owners have valid leases that exclude each other.
        UnbackedLease, ///< The server lacks a lease that is valid, or would let it expire early.
        TokenOrder,    ///< A fencing token is missing, or is no higher than an earlier one.
        LostLease,     ///< A lease ended early, and no fault explains it.
        LockLeft,      ///< The server keeps a hold that a living client's owner does not have.
        Hang,          ///< A call does not return.
        Stall,         ///< A waiter sleeps on a lock that is free.
        Error,         ///< A call failed, and no fault explains it.
    };

    Kind kind;
    std::string text;

    [[nodiscard]] std::string name() const
    {
        constexpr std::array names{"two-holders", "unbacked-lease", "token-order", "lost-lease",
                                   "lock-left",   "hang",           "stall",       "error"};
        return names.at(static_cast<size_t>(kind));
    }
};

} // namespace lockscope::simulation
