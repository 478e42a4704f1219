#pragma once

#include "simulation/workload/Process.h"

namespace lockscope::simulation {

/// One owner that locks and unlocks at random, and tells the history what it asked for and what it was told.
class Contender {
public:
    Contender(World& world, Process& process, Owner owner, Random random);

    /// It holds nothing at the end.
    Task<> run();

private:
    struct Held {
        Grants::iterator grant;
        std::optional<Guard> guard;
    };

    Wait think();
    [[nodiscard]] bool holdsLong();
    Task<> step();
    [[nodiscard]] const Target* nextWhileHolding();
    [[nodiscard]] const Target* readSideOf(const Target& target) const;

    Terms drawTerms(Call& call);
    Task<> acquire(const Target* target);
    Task<> retry(const Target* target);
    Task<> letLapse();
    Task<> releaseOne();
    Task<> unlock(Held held);
    Task<> askIfHeld(const Target* target);

    bool uses(Feature feature, int percent) { return m_world.scenario.has(feature) && m_random.percent(percent); }

    World& m_world;
    Process& m_process;
    Owner m_owner;
    Holder m_holder;
    Random m_random;
    int m_retriesLeft = 3;
    /// The oldest first.
    std::list<Held> m_held;
};

} // namespace lockscope::simulation
