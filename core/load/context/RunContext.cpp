#include "lockscope/load/context/RunContext.h"

#include <QBitArray>
#include <QUuid>
#include <QtEndian>

namespace lockscope::load::engine {

namespace {

std::vector<std::vector<Picker>> pickersOf(const Scenario& scenario, const KeySpace& keys)
{
    std::vector<std::vector<Picker>> pickers(scenario.groups.size());
    for (size_t group = 0; group < pickers.size(); ++group) {
        for (size_t depth = 0; depth < scenario.groups[group].depth(); ++depth)
            pickers[group].emplace_back(scenario.groups[group].useAt(depth), keys.firstOf(group, depth));
    }
    return pickers;
}

qsizetype bytesForBits(qsizetype bits)
{
    return (bits + CHAR_BIT - 1) / CHAR_BIT;
}

} // namespace

UsedNames::UsedNames(int lockCount)
    : m_isUsed(lockCount)
{
}

QByteArray UsedNames::packed() const
{
    QBitArray bits(std::ssize(m_isUsed));
    for (analysis::LockId lockId = 0; lockId < bits.size(); ++lockId)
        bits.setBit(lockId, contains(lockId));
    return qCompress(QByteArray(bits.bits(), bytesForBits(bits.size())));
}

void UsedNames::addPacked(const QByteArray& packed)
{
    // It starts with its size, which qUncompress() would allocate unseen.
    const auto size = bytesForBits(std::ssize(m_isUsed));
    if (packed.size() < qsizetype{sizeof(quint32)} || qFromBigEndian<quint32>(packed.constData()) != size)
        return;
    const auto bytes = qUncompress(packed);
    if (bytes.size() != size)
        return;
    const auto bits = QBitArray::fromBits(bytes.constData(), std::ssize(m_isUsed));
    for (analysis::LockId lockId = 0; lockId < bits.size(); ++lockId) {
        if (bits.testBit(lockId))
            add(lockId);
    }
}

RunLocks::RunLocks(const Scenario& scenario, const QByteArray& prefix)
    : keys(scenario, prefix)
    , checker(keys.size(), scenario.takesAny([](const LockUse& use) { return use.lock == Locking::Fenced; }),
              scenario.stock.has_value())
    , used(keys.size())
{
}

std::vector<ClientIndex> clientsOf(const Scenario& scenario, const std::optional<Shard>& shard)
{
    std::vector<ClientIndex> indices;
    int client = 0;
    for (size_t group = 0; group < scenario.groups.size(); ++group) {
        for (int number = 0; number < scenario.groups[group].clients; ++number, ++client) {
            if (!shard || shard->owns(client))
                indices.push_back({group, number});
        }
    }
    return indices;
}

Milliseconds companionExpiryOf(const Scenario& scenario)
{
    return std::chrono::ceil<Milliseconds>(scenario.length() + 1min);
}

RunContext::RunContext(const RunResult& blank, RunLocks& names, std::vector<redis::Server> nodes, int workerCount)
    : scenario(blank.scenario)
    , prefix(blank.prefix)
    , hasOtherShards(blank.shard && blank.shard->count > 1)
    , idPrefix(hasOtherShards ? QUuid::createUuid().toByteArray(QUuid::WithoutBraces).last(8) : QByteArray())
    , clients(clientsOf(scenario, blank.shard))
    , servers(std::move(nodes))
    , workers(workerCount)
    , pickers(pickersOf(scenario, names.keys))
    , locks(names)
    , faults(scenario.groups.size())
    , metrics(workloadOf(blank, names.keys), workerCount)
    , m_startSignals(scenario.groups.size())
{
}

void RunContext::begin(TimePoint start)
{
    m_start = start;
    m_end = m_start + scenario.length();
    metrics.begin(m_start);
    if (locks.eventBuffer)
        locks.eventBuffer->begin(m_start, servers.front());
    for (auto startSignal = m_startSignals.begin(); const auto& group : scenario.groups) {
        const auto send = std::bind_front(&std::stop_source::request_stop, *startSignal++);
        if (!group.follows.isEmpty())
            faults.watchFor(IterationStep::Set, *scenario.groupNamed(group.follows), send);
    }
}

void RunContext::retire()
{
    if (++m_retired == clients.size() && scenario.isFinite())
        conclude();
}

void RunContext::conclude()
{
    if (now() >= end())
        return;
    m_isConcluded = true;
    endNow();
}

void RunContext::mark(const Fault& fault, std::optional<analysis::ContenderId> victim)
{
    const bool isMomentary = fault.altersTheUnlock() || fault.kind == Fault::Kind::Failover
                          || (fault.kind == Fault::Kind::Restart && !fault.lasting);
    // A delay can do harm only if a few of its round trips add up to a stall, a timeout or a lease.
    const auto fewTrips = 4 * (fault.delay.value_or(0s) + fault.jitter.value_or(0s));
    const auto& group = scenario.groups[victim ? victim->group : 0];
    const bool isMild = fault.kind == Fault::Kind::Delay && fewTrips < analysis::Stall::shortest
                     && fewTrips < scenario.redisson.timeout && !group.takesAny([&](const LockUse& use) {
                            return use.lease.value_or(group.watchdog) <= std::chrono::ceil<Milliseconds>(fewTrips);
                        });
    metrics.mark(infoOf(fault.kind).mark,
                 isMomentary ? std::nullopt : std::optional(fault.lasting.value_or(Duration::max())), victim, isMild);
}

void RunContext::endMark(const Fault& fault, const analysis::ContenderId& victim)
{
    metrics.endMark(infoOf(fault.kind).mark, victim);
}

} // namespace lockscope::load::engine
