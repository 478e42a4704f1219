#pragma once

#include "simulation/checker/History.h"

namespace lockscope::simulation {

/// Judges what must happen in the end: calls return, free locks are taken, and holds that nobody has are removed.
class LivenessChecker {
public:
    LivenessChecker(History& history, const Sites& sites);

    /// Call it about twice a second. Says whether no hold on the servers is still to be judged.
    bool check();

private:
    /// A site, a name and whose field it is.
    using Hold = std::tuple<size_t, std::string, Holder>;

    void survey(const Member& member, std::map<Hold, TimePoint>& unclaimed);
    void checkReturn(const Call& call);
    void checkWaiter(const Call& call);

    [[nodiscard]] bool isClaimed(const Holder& holder, const Member& member) const;
    [[nodiscard]] bool isQueueHeldUp(const Member& member) const;

    History& m_history;
    const Sites& m_sites;
    std::vector<Member> m_keys;
    std::map<std::pair<size_t, std::string>, TimePoint> m_lastBusy;
    /// No queue has been longer than this.
    std::ptrdiff_t m_mostCalls = 0;
    /// Since when each has been on the server with no owner that holds it or asks for it.
    std::map<Hold, TimePoint> m_unclaimed;
};

} // namespace lockscope::simulation
