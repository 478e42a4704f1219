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

/// The keys that outlive a lock of that kind.
QByteArrayList companionsOf(const QByteArray& name, LockKind kind)
{
    if (kind == LockKind::Fair)
        return {keys::fairQueue(name), keys::fairDeadlines(name)};
    if (kind == LockKind::Fenced)
        return {keys::fencingToken(name)};
    return {};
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
        const auto reply = co_await client->redis().sendTo(0, info);
        if (!reply && reply.error().code != ErrorCode::Denied)
            co_return fail(reply.error());
        if (reply && client == m_clients.front())
            cpuTime = cpuTimeIn(reply->bytes);
    }
    co_return cpuTime;
}

Task<Result<qint64>> Servers::cleanUp(const Stage* stage)
{
    constexpr qsizetype namesAtOnce = 1000;
    std::vector<LockKind> kinds;
    for (const auto& group : stage->scenario.groups) {
        if (const auto kind = group.kind(); kind && std::ranges::count(kinds, *kind) == 0)
            kinds.push_back(*kind);
    }

    const auto& arena = stage->arena;
    qint64 held = 0;
    for (Slot slot = 0; slot < arena.keys.size();) {
        QByteArrayList names;
        for (; slot < arena.keys.size() && names.size() < namesAtOnce; ++slot) {
            if (arena.asked[slot])
                names << arena.keys.nameOf(slot);
        }
        const auto count = co_await cleanUp(names, kinds);
        if (!count)
            co_return count;
        held += *count;
    }
    co_return held;
}

Task<Result<qint64>> Servers::cleanUp(QByteArrayList names, std::vector<LockKind> kinds)
{
    QSet<QByteArray> held;
    for (const auto& client : m_clients) {
        // Only a read lock's own release can name the keys that carry its readers' leases.
        std::vector<Task<Result<bool>>> readers;
        if (std::ranges::count(kinds, LockKind::Read) > 0) {
            for (const auto& name : std::as_const(names))
                readers.push_back(client->lock(name, LockKind::Read).forceUnlock());
        }
        for (qsizetype index = 0; auto& reader : readers) {
            if (const auto wasHeld = co_await reader; wasHeld.value_or(false))
                held << names.at(index);
            ++index;
        }

        std::vector<redis::FutureReply> deletions;
        for (const auto& name : std::as_const(names)) {
            for (const auto kind : kinds) {
                for (const auto& companion : companionsOf(name, kind))
                    client->redis().send(redis::Command("DEL", companion));
            }
            deletions.push_back(client->redis().send(redis::Command("DEL", name)));
        }
        for (qsizetype index = 0; auto& deletion : deletions) {
            const auto reply = co_await deletion;
            if (!reply)
                co_return fail(reply.error());
            if (reply->integer > 0)
                held << names.at(index);
            ++index;
        }
    }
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
