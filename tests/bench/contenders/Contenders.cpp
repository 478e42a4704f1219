#include "bench/contenders/Contenders.h"

#include <random>

namespace lockscope::bench {

namespace {

template <typename Numbers>
QByteArray jsonArray(const Numbers& numbers)
{
    QByteArrayList items;
    for (const qint64 number : numbers)
        items << QByteArray::number(number);
    return '[' + items.join(',') + ']';
}

std::vector<QByteArrayList> namesFor(const Workload& workload, int contender)
{
    constexpr size_t draws = 64;
    const auto prefix = workload.pool == 0 ? "own:" + QByteArray::number(contender) + ':' : QByteArray("shared:");
    QByteArrayList pool;
    for (int i = 0; i < std::max(workload.pool, workload.take); ++i)
        pool << prefix + QByteArray::number(i);

    std::mt19937 random(contender);
    std::vector<QByteArrayList> choices(workload.pool > workload.take ? draws : 1);
    for (auto& names : choices) {
        std::ranges::shuffle(pool, random);
        names = pool.first(workload.take);
        if (workload.isSorted)
            std::ranges::sort(names);
    }
    return choices;
}

Lockable lockOn(const Workload& workload, const std::vector<const LockClient*>& service, const QByteArrayList& names)
{
    const auto kind = valueNamed(QString::fromLatin1(workload.kind), lockKindNames).value_or(LockKind::Reentrant);
    std::vector<Lock> members;
    for (const auto* client : service) {
        for (const auto& name : names)
            members.push_back(client->lock(name, kind));
    }
    if (service.size() > 1)
        return orQuit(RedLock::of(members));
    if (names.size() > 1)
        return orQuit(MultiLock::of(members));
    return members.front();
}

} // namespace

Tally::Tally(const Workload& workload, Duration length)
    : m_end(now() + length)
    , m_served(workload.contenders())
{
}

void Tally::record(size_t contender, TimePoint asked, TimePoint granted, TimePoint releasing)
{
    // A grant after the end counts only as a wait, so that a starved contender cannot hide.
    m_served[contender] += granted < m_end ? 1 : 0;
    ++m_latencies[bucketOf(granted - asked)];
    m_heldNanoseconds += (releasing - granted) / 1ns;
}

QByteArray Tally::toJson() const
{
    return R"({"served":)" + jsonArray(m_served) + R"(,"latencies":)" + jsonArray(m_latencies) + R"(,"held_ns":)"
         + QByteArray::number(m_heldNanoseconds) + '}';
}

std::vector<std::vector<Lockable>> drawLocks(const Workload& workload, const std::vector<LockOptions>& nodes,
                                             const std::function<const LockClient*(const LockOptions&)>& connect)
{
    std::vector<std::vector<Lockable>> locks(workload.contenders());
    std::vector<const LockClient*> service(nodes.size());
    for (int contender = 0; contender < workload.contenders(); ++contender) {
        if (contender % workload.threads == 0)
            std::ranges::transform(nodes, service.begin(), connect);
        for (const auto& names : namesFor(workload, contender))
            locks[contender].push_back(lockOn(workload, service, names));
    }
    return locks;
}

Terms termsOf(const Workload& workload)
{
    return {.lease = workload.lease > 0ms ? std::optional(workload.lease) : std::nullopt};
}

} // namespace lockscope::bench
