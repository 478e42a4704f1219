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
        if (!event.endsHold() && !(event.beginsHold() && m_counts.contains(event.name)))
            continue;
        auto& counts = m_counts[event.name];
        if (!event.owner.isEmpty()) {
            counts.sampled.prepend(event);
            counts.sampled.resize(std::min(counts.sampled.size(), mostSampledEvents));
        }
        if (event.beginsHold())
            continue;
        if (counts.seconds.isEmpty() || counts.seconds.last().first != second)
            counts.seconds.emplaceBack(second, 0);
        counts.seconds.last().second += event.count;
        counts.recent += event.count;
        counts.total += event.count;
        counts.announced += event.kind == EventKind::Released ? event.count : 0;
    }

    if (m_counts.size() > mostHotNames) {
        QHash<QByteArray, ReleaseCounts> kept;
        for (const auto& name : hottestNames(mostHotNames / 2))
            kept.insert(name, m_counts.take(name));
        m_counts = std::move(kept);
    }
}

QByteArrayList HotLockCounter::hottestNames(qsizetype most) const
{
    std::vector<std::pair<qint64, QByteArray>> order;
    for (const auto [name, counts] : m_counts.asKeyValueRange()) {
        if (counts.recent >= 2)
            order.emplace_back(-counts.recent, name);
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
    for (auto counts = m_counts.begin(); counts != m_counts.end();) {
        while (!counts->seconds.isEmpty() && counts->seconds.first().first < firstSecond)
            counts->recent -= counts->seconds.takeFirst().second;
        while (!counts->sampled.isEmpty() && counts->sampled.last().timeMs < firstMs)
            counts->sampled.removeLast();
        counts = counts->seconds.isEmpty() ? m_counts.erase(counts) : std::next(counts);
    }

    const auto span = toSeconds(std::max<Duration>(moment - m_start - firstSecond * 1s, 1s));
    QList<HotLock> locks;
    for (const auto& name : hottestNames(most)) {
        const auto& counts = m_counts[name];
        locks << HotLock{.name = name,
                         .releasesPerSecond = static_cast<double>(counts.recent) / span,
                         .basis =
                             counts.announced * 2 > counts.total ? HotLock::Basis::Counted : HotLock::Basis::Polled,
                         .releases = counts.total,
                         .timeline = timelineOf(name, counts.sampled)};
    }
    return locks;
}

QList<HotLock> correctedForDrop(QList<HotLock> locks, const FeedStatus& feed)
{
    if (!feed.droppedAt || now() - *feed.droppedAt > HotLock::window)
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
