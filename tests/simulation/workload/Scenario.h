#pragma once

#include "lockscope/locks/LockOptions.h"
#include "simulation/base/Random.h"
#include "simulation/server/Site.h"

namespace lockscope::simulation {

struct Member {
    size_t site = 0;
    std::string name;
    LockKind kind = LockKind::Reentrant;

    [[nodiscard]] bool isSameKey(const Member& other) const { return site == other.site && name == other.name; }
    bool operator==(const Member&) const = default;
};

/// Something that an owner can lock.
struct Target {
    enum class Form { Single, Multi, Majority };

    Form form = Form::Single;
    std::vector<Member> members;

    /// How many members a holder must have.
    [[nodiscard]] size_t needed() const { return form == Form::Majority ? members.size() / 2 + 1 : members.size(); }
    [[nodiscard]] bool sharesKeyWith(const Target& other) const;
    /// Whether two owners may not hold this and the other at once.
    [[nodiscard]] bool excludes(const Target& other) const;
    [[nodiscard]] std::string describe() const;
};

/// What a seed may turn on. Each turns on only some, so that no feature always hides what another would show.
enum class Feature {
    FixedLeases,
    Reentry,
    Nesting,
    WriteThenRead,
    Guards,
    DroppedGuards,
    LapsedLeases,
    StopTokens,
    AlignedSteps,
    LongHolds,
    Queries,
    Retries,
    // Faults from here on.
    ForceReleases,
    ClosedClients,
    DelayedMessages,
    LostMessages,
    BrokenConnections,
    Partitions,
    SlowServers,
    Pauses,
    Suspends,
    FullServers,
    ScriptFlushes,
    StalledReplicas,
    Crashes,
    Switchovers,
    Migrations,
};

/// How long owners hold their locks.
enum class Pace {
    Mixed,
    Rush,   ///< For a round trip or two, with a crowd waiting. Locks are handed over.
    Steady, ///< Over several renewals, through faults that last.
};

/// What a seed decides before its run starts.
struct Scenario {
    struct Process {
        Profile profile;
        int owners;
    };

    static constexpr size_t mostOwners = 9;

    [[nodiscard]] static Scenario draw(Random random);
    [[nodiscard]] bool has(Feature feature) const { return features.contains(feature); }
    [[nodiscard]] std::string describe() const;

    /// More than one site are independent single servers.
    size_t siteCount = 1;
    Site::Options site;
    std::vector<Process> processes;
    std::vector<Target> targets;
    std::set<Feature> features;
    Pace pace = Pace::Mixed;

    /// Acquisitions and faults begin within this time.
    Duration span{};
    int stepsPerOwner = 0;
    Milliseconds watchdog{};
    Milliseconds replyTimeout{};
    /// Of a message that meets no fault, one way and at most.
    Duration latency{};
    int messageFaultPercent = 0;
};

} // namespace lockscope::simulation
