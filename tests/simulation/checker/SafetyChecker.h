#pragma once

#include "simulation/checker/History.h"

namespace lockscope::simulation {

/// Judges what must hold at every moment, from what the owners were told and what the servers store.
class SafetyChecker {
public:
    SafetyChecker(History& history, const Sites& sites);

    /// Call it after every event, since a renewal can move a lease at any of them.
    void check();

private:
    struct Token {
        int64_t value;
        Holder holder;
        TimePoint askedAt;
    };

    void checkExclusion(const Grant& one, const Grant& other);
    void checkBacking(const Grant& grant);
    void checkToken(const Grant& grant);
    void checkEnd(const Grant& grant);
    void checkFailure(const Call& call, const Error& error);

    [[nodiscard]] bool isBacked(const Holder& holder, const Member& member, TimePoint until) const;
    [[nodiscard]] bool wasTakenAway(const Grant& grant) const;
    [[nodiscard]] bool hasLasted(const Grant& grant, Milliseconds length) const;
    [[nodiscard]] bool couldNotBeRenewed(const Grant& grant) const;

    History& m_history;
    const Sites& m_sites;
    /// The last that was granted, by site and name.
    std::map<std::pair<size_t, std::string>, Token> m_tokens;
};

} // namespace lockscope::simulation
