#include "lockscope/load/engine/Servers.h"

#include "lockscope/locks/Keys.h"

#include <QRegularExpression>
#include <QSet>

namespace lockscope::load::engine {

namespace {

constexpr size_t redLockNodes = 5;
constexpr auto pauseBeforeRemovingAgain = 250ms;

Deployment::Kind sandboxKindFor(Topology topology)
{
    if (topology == Topology::Sentinel)
        return Deployment::Kind::Sentinel;
    return topology == Topology::Cluster ? Deployment::Kind::Cluster : Deployment::Kind::Single;
}

Topology topologyOf(redis::Topology::Kind kind)
{
    if (kind == redis::Topology::Kind::Sentinel)
        return Topology::Sentinel;
    return kind == redis::Topology::Kind::Cluster ? Topology::Cluster : Topology::Single;
}

std::optional<Duration> cpuTimeIn(const QByteArray& info)
{
    static const QRegularExpression fields(R"(used_cpu_sys:([0-9]{1,9}\.[0-9]+)\s+used_cpu_user:([0-9]{1,9}\.[0-9]+))");
    const auto match = fields.match(QString::fromLatin1(info));
    if (!match.hasMatch())
        return std::nullopt;
    return fromSeconds(match.capturedView(1).toDouble() + match.capturedView(2).toDouble());
}

std::vector<LockKind> kindsIn(const Scenario& scenario)
{
    std::vector<LockKind> kinds;
    for (const auto& group : scenario.groups) {
        if (const auto kind = group.kind(); kind && std::ranges::count(kinds, *kind) == 0)
            kinds.push_back(*kind);
    }
    return kinds;
}

/// Removes a lock of any of these kinds with all that belongs to it, and says whether it was held.
Task<Result<bool>> removeLock(LockClient* client, QByteArray name, std::span<const LockKind> kinds)
{
    auto& redis = client->redis();
    bool wasRead = false;
    // One key at a time, which a slot that is being moved does not refuse.
    std::vector<redis::FutureReply> companions;
    for (const auto kind : kinds) {
        if (kind == LockKind::Read) {
            // Only its own release can name the keys that carry its readers' leases.
            const auto lock = client->lock(name, kind);
            wasRead = (co_await lock.forceUnlock()).value_or(false);
        } else if (kind == LockKind::Fair) {
            companions.push_back(redis.send(redis::Command("DEL", keys::fairQueue(name))));
            companions.push_back(redis.send(redis::Command("DEL", keys::fairDeadlines(name))));
        } else if (kind == LockKind::Fenced) {
            companions.push_back(redis.send(redis::Command("DEL", keys::fencingToken(name))));
        }
    }
    const redis::Command removal("DEL", name);
    const auto reply = co_await redis.send(removal);
    for (auto& companion : companions) {
        if (const auto removed = co_await companion; !removed)
            co_return fail(removed.error());
    }
    co_return reply.map([&](const redis::Reply& removed) { return wasRead || removed.integer > 0; });
}

} // namespace

Servers::Servers(Clock& clock, Target target)
    : m_clock(clock)
    , m_target(std::move(target))
{
}

Task<Result<Topology>> Servers::provide(Topology topology)
{
    if (m_target.server)
        m_addresses.push_back(*m_target.server);
    const Deployment::Options options{.kind = sandboxKindFor(topology)};
    while (m_addresses.size() < (topology == Topology::RedLock ? redLockNodes : 1)) {
        auto& sandbox = *m_sandboxes.emplace_back(std::make_unique<Deployment>(options));
        if (const auto started = co_await sandbox.start(); !started)
            co_return fail(started.error());
        m_addresses.push_back(sandbox.server());
    }
    for (const auto& address : m_addresses) {
        m_clients.push_back(std::make_unique<LockClient>(LockOptions{.server = address}));
        if (const auto found = co_await m_clients.back()->redis().discover(); !found)
            co_return fail(found.error());
    }
    m_primaries = layout().primaries;
    co_return topology == Topology::RedLock ? topology : topologyOf(layout().kind);
}

Task<Result<>> Servers::probe(QByteArray name)
{
    const Owner owner;
    for (const auto& client : m_clients) {
        const auto lock = client->lock(name);
        const auto attempt = co_await lock.tryLock(owner);
        if (!attempt)
            co_return fail(attempt.error());
        if (!*attempt)
            continue;
        if (const auto released = co_await lock.unlock(owner); !released)
            co_return released;
    }
    co_return Result<>();
}

Task<Result<>> Servers::heartbeat(Metrics* metrics)
{
    // Left to itself, the client may take seconds to notice a failover in which no node dies.
    if (layout().kind != redis::Topology::Kind::Single)
        m_clients.front()->redis().discover();
    noteFailovers(*metrics);

    std::vector<std::pair<QString, redis::FutureReply>> questions;
    for (const auto& client : m_clients) {
        for (const auto& primary : client->redis().topology()->primaries)
            questions.emplace_back(primary.label(), client->redis().sendTo(primary, redis::Command("INFO", "cpu")));
    }
    Result<> health;
    for (auto& question : questions) {
        const auto reply = co_await question.second;
        if (const auto cpuTime = reply ? cpuTimeIn(reply->bytes) : std::nullopt)
            metrics->noteServerCpu(question.first, *cpuTime);
        else if (!reply && reply.error().code != ErrorCode::Denied)
            health = fail(reply.error());
    }
    if (health)
        m_downSince.reset();
    else if (!mayRecover())
        co_return health;
    co_return Result<>();
}

void Servers::noteFailovers(Metrics& metrics)
{
    const auto before = std::exchange(m_primaries, layout().primaries);
    const auto stayed = std::ranges::count_if(
        before, [&](const auto& primary) { return std::ranges::count(m_primaries, primary) > 0; });
    // A primary that only joins or only leaves replaces none.
    const auto replaced = std::min(before.size(), m_primaries.size()) - size_t(stayed);
    for (size_t each = 0; each < replaced; ++each)
        metrics.mark(Mark::Kind::Failover);
}

bool Servers::mayRecover()
{
    m_downSince = m_downSince.value_or(now());
    return layout().kind != redis::Topology::Kind::Single && now() - *m_downSince < m_target.outageLimit;
}

Task<Result<std::vector<Slot>>> Servers::cleanUp(const Stage* stage, std::stop_token stop)
{
    constexpr size_t removalsAtOnce = 1000;
    const auto kinds = kindsIn(stage->scenario);
    const auto& arena = stage->arena;
    QSet<Slot> held;
    for (Slot next = 0; next < arena.keys.size();) {
        const Slot first = next;
        std::optional<Error> error;
        std::vector<std::pair<Slot, Task<Result<bool>>>> removals;
        for (; next < arena.keys.size() && removals.size() < removalsAtOnce; ++next) {
            for (const auto& client : m_clients) {
                if (arena.asked[next])
                    removals.emplace_back(next, removeLock(client.get(), arena.keys.nameOf(next), kinds));
            }
        }
        for (auto& removal : removals) {
            const auto wasHeld = co_await removal.second;
            if (!wasHeld)
                error = wasHeld.error();
            else if (*wasHeld)
                held << removal.first;
        }
        if (!error)
            continue;
        if (stop.stop_requested() || !mayRecover())
            co_return fail(*error);
        co_await sleepFor(m_clock, pauseBeforeRemovingAgain, stop);
        next = first;
    }
    co_return std::vector(held.cbegin(), held.cend());
}

Task<> Servers::close()
{
    for (const auto& client : m_clients)
        co_await client->close();
    m_sandboxes.clear();
}

} // namespace lockscope::load::engine
