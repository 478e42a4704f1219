#pragma once

#include "simulation/checker/History.h"

namespace lockscope::simulation {

/// What every part of one run shares.
struct World {
    World(Scenario itsScenario, Trace::Mode mode)
        : scenario(std::move(itsScenario))
        , trace(mode)
        , history(scenario, trace)
    {
        while (sites.size() < scenario.siteCount)
            sites.emplace_back(eventQueue, trace, sites.size(), scenario.site);
    }

    const Scenario scenario;
    /// No acquisition and no fault begins after this.
    const TimePoint end = worldTime() + scenario.span;
    EventQueue eventQueue;
    Trace trace;
    Sites sites;
    History history;
};

} // namespace lockscope::simulation
