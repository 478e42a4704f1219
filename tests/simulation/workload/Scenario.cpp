#include "simulation/workload/Scenario.h"

#include <algorithm>
#include <array>

namespace lockscope::simulation {

namespace {

/// In the order of Feature.
constexpr auto featureNames = std::to_array<const char*>({"fixed-leases",
                                                          "reentry",
                                                          "nesting",
                                                          "write-then-read",
                                                          "guards",
                                                          "dropped-guards",
                                                          "lapsed-leases",
                                                          "stop-tokens",
                                                          "aligned-steps",
                                                          "long-holds",
                                                          "queries",
                                                          "retries",
                                                          "force-releases",
                                                          "closed-clients",
                                                          "delayed-messages",
                                                          "lost-messages",
                                                          "broken-connections",
                                                          "partitions",
                                                          "slow-servers",
                                                          "pauses",
                                                          "suspends",
                                                          "full-servers",
                                                          "script-flushes",
                                                          "stalled-replicas",
                                                          "crashes",
                                                          "switchovers",
                                                          "migrations"});

constexpr auto topologyNames = std::to_array<const char*>({"single", "proxy", "sentinel", "moving-address", "cluster"});

constexpr auto paceNames = std::to_array<const char*>({"mixed", "rush", "steady"});

void drawServers(Scenario& scenario, Random& random)
{
    using enum Topology;
    const auto topology =
        random.oneOf({Single, Single, Single, Single, Proxy, Sentinel, Sentinel, MovingAddress, Cluster, Cluster});
    scenario.site = {.topology = topology, .nodeCount = 2, .proxyForwardsKeyless = random.percent(50)};
    if (topology == Single) {
        scenario.site.nodeCount = 1;
        scenario.siteCount = random.oneOf<size_t>({1, 1, 1, 1, 1, 3, 3, 5});
    } else if (topology == Sentinel || topology == Cluster) {
        scenario.site.nodeCount += random.below(2);
    }
}

void drawFeatures(Scenario& scenario, Random& random)
{
    using enum Feature;
    const int faultPercent = random.oneOf({0, 8, 8, 15, 15, 35});
    for (size_t index = 0; index < featureNames.size(); ++index) {
        const auto feature = static_cast<Feature>(index);
        if (feature < StalledReplicas && random.percent(feature < ForceReleases ? 50 : faultPercent))
            scenario.features.insert(feature);
    }
    // Features that meet in the same code of an engine are too rarely all drawn by chance.
    if (faultPercent > 0) {
        scenario.features.merge(random.oneOf<std::set<Feature>>({{},
                                                                 {},
                                                                 {Reentry, FixedLeases, Retries, DelayedMessages},
                                                                 {ForceReleases, AlignedSteps},
                                                                 {FixedLeases, LapsedLeases},
                                                                 {WriteThenRead, DroppedGuards},
                                                                 {Nesting, LongHolds},
                                                                 {LongHolds}}));
    }
    const auto offer = [&](Feature feature, bool applies, int percent) {
        if (applies && faultPercent > 0 && random.percent(percent))
            scenario.features.insert(feature);
    };
    const auto topology = scenario.site.topology;
    const bool isReplicated = topology == Topology::Sentinel || topology == Topology::MovingAddress;
    offer(StalledReplicas, isReplicated, 25);
    offer(Crashes, isReplicated, 35);
    offer(Switchovers, isReplicated, 60);
    offer(Migrations, topology == Topology::Cluster, 85);
    offer(SlowServers, scenario.siteCount > 1, 60);
    offer(DelayedMessages, scenario.siteCount > 1, 40);
    offer(Reentry, scenario.siteCount > 1, 50);
    offer(ForceReleases, scenario.pace == Pace::Rush, 30);
    offer(FullServers, scenario.pace == Pace::Steady, 25);
    offer(DelayedMessages, scenario.pace == Pace::Steady, 25);
}

/// `a`, `{a}` and `{a}x` share a slot, and the first two their channel and every other companion.
Words drawNames(Random& random)
{
    Words pool{"a", "{a}", "b", "c", "{a}x", "d:write \r\n", "mode"};
    if (random.percent(65))
        std::swap(pool[1], pool[2 + random.below(pool.size() - 2)]);
    std::swap(pool[2], pool[2 + random.below(pool.size() - 2)]);
    if (random.percent(15))
        pool = {"a", "{a}x", "{a}y", "{a}z"};
    pool.resize(random.oneOf<size_t>({1, 1, 2, 2, 3, 4}));
    return pool;
}

/// Every party must use the same kind for a name, so each name is drawn one.
void drawLocks(Scenario& scenario, Random& random)
{
    using enum LockKind;
    const auto drawKind = [&] {
        return random.oneOf({Reentrant, Reentrant, Spin, Fair, Fenced, Fenced, Write, Write});
    };
    const bool areAlike = random.percent(50);
    const auto commonKind = drawKind();
    for (const auto& name : drawNames(random)) {
        const auto kind = areAlike ? commonKind : drawKind();
        Target target{.members = {{random.below(scenario.siteCount), name, kind}}};
        if (scenario.siteCount > 1 && (scenario.targets.empty() || random.percent(40))) {
            target = {.form = Target::Form::Majority};
            for (size_t site = 0; site < scenario.siteCount; ++site)
                target.members.push_back({site, name, kind});
        }
        scenario.targets.push_back(target);
        if (kind == Write) {
            for (auto& member : target.members)
                member.kind = Read;
            scenario.targets.push_back(target);
        }
    }
}

void drawMultiLocks(Scenario& scenario, Random& random)
{
    const auto singles = scenario.targets;
    for (int left = random.oneOf({0, 0, 0, 1, 2, 3}); left > 0; --left) {
        Target multi{.form = Target::Form::Multi};
        for (int tries = 0; tries < 4; ++tries) {
            if (const auto& one = random.pick(singles); one.form == Target::Form::Single && !multi.sharesKeyWith(one))
                multi.members.push_back(one.members.front());
        }
        if (multi.members.size() > 1)
            scenario.targets.push_back(multi);
    }
}

void drawProcesses(Scenario& scenario, Random& random)
{
    const bool isRush = scenario.pace == Pace::Rush;
    const int redissonPercent = isRush ? random.oneOf({0, 0, 0, 50}) : random.oneOf({0, 0, 50, 100});
    for (int left = random.oneOf({1, 2, 2, 2, 3}); left > 0; --left) {
        const auto profile = random.percent(redissonPercent) ? Profile::Redisson : Profile::Native;
        scenario.processes.push_back({profile, isRush && scenario.processes.empty() ? 3 : random.oneOf({1, 2, 3, 3})});
    }
}

void drawTimes(Scenario& scenario, Random& random)
{
    scenario.watchdog = random.oneOf<Milliseconds>({3s, 9s, 30s});
    scenario.replyTimeout = scenario.watchdog == 30s ? 3s : random.oneOf<Milliseconds>({500ms, 1s});
    scenario.span = random.oneOf<Duration>({50ms, 2s, scenario.watchdog, scenario.watchdog * 3 / 2});
    scenario.stepsPerOwner = random.oneOf({2, 2, 3, 4, 6, 8, 12, 16});
    scenario.latency = random.oneOf<Duration>({60us, 300us, 2ms, 15ms});
    if (scenario.pace == Pace::Rush) {
        scenario.latency = random.oneOf<Duration>({60us, 60us, 300us});
        scenario.stepsPerOwner = random.oneOf({4, 8, 16, 24});
        scenario.span = scenario.latency * scenario.stepsPerOwner * random.oneOf({5, 10, 20});
    } else if (scenario.pace == Pace::Steady) {
        scenario.span = scenario.watchdog * random.between(1, 2);
    }
}

} // namespace

bool Target::sharesKeyWith(const Target& other) const
{
    return std::ranges::find_first_of(members, other.members, &Member::isSameKey) != members.end();
}

bool Target::excludes(const Target& other) const
{
    const auto conflict = [](const Member& ours, const Member& theirs) {
        return ours.isSameKey(theirs) && (ours.kind != LockKind::Read || theirs.kind != LockKind::Read);
    };
    return std::ranges::find_first_of(members, other.members, conflict) != members.end();
}

std::string Target::describe() const
{
    constexpr std::array kindNames{"reentrant", "spin", "fair", "fenced", "read", "write"};
    const auto spell = [&](const Member& member) {
        return kindNames.at(static_cast<size_t>(member.kind)) + (" '" + member.name + "'")
             + (member.site > 0 ? '@' + std::to_string(member.site) : "");
    };
    if (form != Form::Multi)
        return (form == Form::Majority ? "RedLock " : "") + spell(members.front());
    std::string list;
    for (const auto& member : members)
        list.append(list.empty() ? "" : ", ").append(spell(member));
    return "MultiLock(" + list + ')';
}

Scenario Scenario::draw(Random random)
{
    Scenario scenario;
    scenario.pace = random.oneOf({Pace::Mixed, Pace::Mixed, Pace::Rush, Pace::Steady});
    drawServers(scenario, random);
    drawFeatures(scenario, random);
    drawLocks(scenario, random);
    drawMultiLocks(scenario, random);
    drawProcesses(scenario, random);
    drawTimes(scenario, random);
    scenario.messageFaultPercent = random.oneOf({2, 6, 15});
    return scenario;
}

std::string Scenario::describe() const
{
    auto text = std::to_string(siteCount) + " x " + topologyNames.at(static_cast<size_t>(site.topology)) + " of "
              + std::to_string(site.nodeCount) + " nodes; " + paceNames.at(static_cast<size_t>(pace)) + " pace, span "
              + simulation::describe(span) + ", watchdog " + simulation::describe(watchdog) + ", reply timeout "
              + simulation::describe(replyTimeout) + ", latency " + simulation::describe(latency) + ';';
    for (const auto& process : processes)
        text += (process.profile == Profile::Native ? " native x" : " redisson x") + std::to_string(process.owners);
    text += ';';
    for (const auto feature : features)
        text.append(" ").append(featureNames.at(static_cast<size_t>(feature)));
    return text;
}

} // namespace lockscope::simulation
