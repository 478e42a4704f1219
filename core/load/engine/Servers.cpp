#include "lockscope/load/engine/Servers.h"

#include "lockscope/locks/Keys.h"

#include <QRegularExpression>
#include <QSet>

namespace lockscope::load::engine {

namespace {

constexpr size_t redLockNodes = 5;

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
    for (const auto kind : kinds) {
        if (kind == LockKind::Read) {
            // Only its own release can name the keys that carry its readers' leases.
            const auto lock = client->lock(name, kind);
            wasRead = (co_await lock.forceUnlock()).value_or(false);
        } else if (kind == LockKind::Fair) {
            redis.send(redis::Command("DEL", keys::fairQueue(name), keys::fairDeadlines(name)));
        } else if (kind == LockKind::Fenced) {
            redis.send(redis::Command("DEL", keys::fencingToken(name)));
        }
    }
    const redis::Command removal("DEL", name);
    const auto reply = co_await redis.send(removal);
    co_return reply.map([&](const redis::Reply& removed) { return wasRead || removed.integer > 0; });
}

} // namespace

Task<Result<>> Servers::provide(Target target, Topology topology)
{
    if (target.server)
        m_addresses.push_back(*target.server);
    while (m_addresses.size() < (topology == Topology::RedLock ? redLockNodes : 1)) {
        auto& sandbox = *m_sandboxes.emplace_back(std::make_unique<Sandbox>());
        if (const auto started = co_await sandbox.start(); !started)
            co_return started;
        m_addresses.push_back(sandbox.server());
    }
    for (const auto& address : m_addresses)
        m_clients.push_back(std::make_unique<LockClient>(LockOptions{.server = address}));
    co_return Result<>();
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

Task<Result<std::optional<Duration>>> Servers::heartbeat()
{
    const redis::Command info("INFO", "cpu");
    std::optional<Duration> cpuTime;
    for (const auto& client : m_clients) {
        const auto reply = co_await client->redis().send(info);
        if (!reply && reply.error().code != ErrorCode::Denied)
            co_return fail(reply.error());
        if (reply && client == m_clients.front())
            cpuTime = cpuTimeIn(reply->bytes);
    }
    co_return cpuTime;
}

Task<Result<qint64>> Servers::cleanUp(const Stage* stage)
{
    constexpr size_t removalsAtOnce = 1000;
    const auto kinds = kindsIn(stage->scenario);
    const auto& arena = stage->arena;
    QSet<Slot> held;
    std::optional<Error> error;
    for (Slot next = 0; next < arena.keys.size() && !error;) {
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
    }
    if (error)
        co_return fail(*error);
    co_return held.size();
}

Task<> Servers::close()
{
    for (const auto& client : m_clients)
        co_await client->close();
    for (const auto& sandbox : m_sandboxes)
        sandbox->stop();
}

} // namespace lockscope::load::engine
