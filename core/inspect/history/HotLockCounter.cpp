#include "lockscope/inspect/history/HotLockCounter.h"

#include "lockscope/inspect/model/Status.h"

namespace lockscope::inspect {

namespace {

constexpr qsizetype mostHotNames = 10'000;
constexpr qsizetype mostSampledEvents = 600;

} // namespace

HotLockCounter::HotLockCounter(TimePoint start)
    : m_start(start)
{
}

void HotLockCounter::add(const QList<ObservedEvent>& events, TimePoint moment)
{
    const qint64 second = (moment - m_start) / 1s;
    for (const auto& event : events) {
        if (!event.endsHold() && !(event.beginsHold() && m_heat.contains(event.name)))
            continue;
        auto& heat = m_heat[event.name];
        if (!event.owner.isEmpty()) {
            heat.sampled.prepend(event);
            heat.sampled.resize(std::min(heat.sampled.size(), mostSampledEvents));
        }
        if (event.beginsHold())
            continue;
        if (heat.seconds.isEmpty() || heat.seconds.last().first != second)
            heat.seconds.emplaceBack(second, 0);
        heat.seconds.last().second += event.count;
        heat.recent += event.count;
        heat.total += event.count;
        heat.announced += event.kind == EventKind::Released ? event.count : 0;
    }

    if (m_heat.size() > mostHotNames) {
        QHash<QByteArray, Heat> kept;
        for (const auto& name : hottestNames(mostHotNames / 2))
            kept.insert(name, m_heat.take(name));
        m_heat = std::move(kept);
    }
}

QByteArrayList HotLockCounter::hottestNames(qsizetype most) const
{
    std::vector<std::pair<qint64, QByteArray>> order;
    for (const auto [name, heat] : m_heat.asKeyValueRange()) {
        if (heat.recent >= 2)
            order.emplace_back(-heat.recent, name);
    }
    const auto end = order.begin() + std::min<qsizetype>(most, std::ssize(order));
    std::ranges::partial_sort(order, end);
    QByteArrayList names;
    std::transform(order.begin(), end, std::back_inserter(names), [](const auto& entry) { return entry.second; });
    return names;
}

QList<HotLock> HotLockCounter::hottest(TimePoint moment, qsizetype most)
{
    const qint64 firstSecond = std::max<qint64>((moment - m_start - HotLock::window) / 1s, 0);
    const auto firstMs = epochMsAt(moment - HotLock::window);
    for (auto heat = m_heat.begin(); heat != m_heat.end();) {
        while (!heat->seconds.isEmpty() && heat->seconds.first().first < firstSecond)
            heat->recent -= heat->seconds.takeFirst().second;
        while (!heat->sampled.isEmpty() && heat->sampled.last().timeMs < firstMs)
            heat->sampled.removeLast();
        heat = heat->seconds.isEmpty() ? m_heat.erase(heat) : std::next(heat);
    }

    const auto span = toSeconds(std::max<Duration>(moment - m_start - firstSecond * 1s, 1s));
    QList<HotLock> locks;
    for (const auto& name : hottestNames(most)) {
        const auto& heat = m_heat[name];
        locks << HotLock{.name = name,
                         .releasesPerSecond = static_cast<double>(heat.recent) / span,
                         .basis = heat.announced * 2 > heat.total ? HotLock::Basis::Counted : HotLock::Basis::Polled,
                         .releases = heat.total,
                         .timeline = timelineOf(name, heat.sampled)};
    }
    return locks;
}

QList<HotLock> correctedForDrop(QList<HotLock> locks, const FeedStatus& feed)
{
    if (!feed.deafAt || now() - *feed.deafAt > HotLock::window)
        return locks;
    for (auto rate = feed.ratesWhenDropped.begin(); rate != feed.ratesWhenDropped.end(); ++rate) {
        if (std::ranges::count(locks, rate.key(), &HotLock::name) == 0)
            locks << HotLock{.name = rate.key()};
    }
    for (auto& lock : locks) {
        lock.basis = feed.ratesWhenDropped.contains(lock.name) ? HotLock::Basis::Sampled : HotLock::Basis::Polled;
        lock.releasesPerSecond = feed.ratesWhenDropped.value(lock.name, lock.releasesPerSecond);
    }
    std::ranges::sort(locks, std::greater(), &HotLock::releasesPerSecond);
    return locks.mid(0, HotLock::mostListed);
}

} // namespace lockscope::inspect
