#include "lockscope/inspect/recording/Frame.h"

#include "lockscope/inspect/recording/Fields.h"
#include "lockscope/inspect/recording/Records.h"

#include <QtEndian>

#include <ranges>

namespace lockscope::inspect {

namespace {

/// Of 100,000 locks it is about 20 MB.
constexpr quint32 largestFrame = 512 << 20;

/// The changes follow it: a name each, and its lock, which is empty if it has left the list.
struct FrameHead {
    qint64 timeMs = 0;
    /// Of the frame before, or 0 if the watch begins here.
    qint64 previousMs = 0;
    bool isKey = false;
    QByteArray events;

    void visitFields(auto& visit) { visit(timeMs, previousMs, isKey, events); }
};

/// Of all that does not simply run on with the clock.
size_t hashOf(const TrackedLock& lock, bool isOutOfReach)
{
    const auto& state = lock.state();
    const auto& history = lock.history;
    auto hash =
        qHashMulti(0, static_cast<int>(lock.verdict), static_cast<int>(state.kind), lock.blocksTooLong,
                   lock.isHeldOnPurpose, isOutOfReach, state.isGuess, state.queue, state.leftovers, state.unqueued,
                   state.headListens, state.waitingClients.value_or(-1), state.counter.value_or(-1),
                   state.fencingToken.value_or(-1), history.heldSince().time_since_epoch().count(),
                   history.renewals().count(), history.blocking().goesOn(), history.blocking().timesGivenUp());
    for (const auto& holder : state.holders)
        hash = qHashMulti(hash, holder.field, holder.count, holder.hasLapsed());
    return hash;
}

/// It is the same from sample to sample, but for their round trips.
qint64 deadlineOf(const LockState& state)
{
    return state.ttl ? (state.readAt.time_since_epoch() + toDuration(*state.ttl)) / 1ms
                     : std::numeric_limits<int>::min();
}

std::vector<const TrackedLock*> locksToRecord(const Snapshot& snapshot)
{
    std::vector<const TrackedLock*> locks;
    locks.reserve(snapshot.locks.size() + snapshot.stranded.size());
    const auto pointers = std::views::transform([](const LockPointer& lock) { return lock.get(); });
    std::ranges::merge(snapshot.locks | pointers, snapshot.stranded | pointers, std::back_inserter(locks),
                       [](const TrackedLock* a, const TrackedLock* b) { return a->state().name < b->state().name; });
    std::erase_if(locks, [](const TrackedLock* lock) { return isUnused(*lock); });
    return locks;
}

} // namespace

QByteArray FrameEncoder::encode(const Snapshot& snapshot, TimePoint moment, qint64 timeMs, bool isKey)
{
    constexpr qint64 deadlineToleranceMs = 250;
    FrameHead head{.timeMs = timeMs, .previousMs = m_lastTimeMs, .isKey = isKey};
    const auto knownEvent =
        std::ranges::find_if(snapshot.events, [this](const auto& event) { return event.id <= m_lastEventId; });
    if (knownEvent != snapshot.events.begin()) {
        head.events = encodeEvents({snapshot.events.begin(), knownEvent}, timeMs);
        m_lastEventId = snapshot.events.first().id;
    }
    FieldWriter writer;
    head.visitFields(writer);
    qsizetype changes = 0;
    const auto addChange = [&](const QByteArray& name, const QByteArray& lock) {
        writer(name, lock);
        ++changes;
    };

    const auto before = std::exchange(m_written, {});
    auto old = isKey ? before.end() : before.begin();
    const auto locks = locksToRecord(snapshot);
    m_written.reserve(locks.size());
    for (const auto* lock : locks) {
        const auto& name = lock->state().name;
        for (; old != before.end() && old->name < name; ++old)
            addChange(old->name, {});
        const bool isUnseen = isOutOfReach(*lock, snapshot.status);
        const Fingerprint present{name, hashOf(*lock, isUnseen), deadlineOf(lock->state())};
        const auto* known = old != before.end() && old->name == name ? &*old++ : nullptr;
        const bool isSame = known != nullptr && known->hash == present.hash
                         && std::abs(known->deadlineMs - present.deadlineMs) < deadlineToleranceMs;
        m_written.push_back(isSame ? *known : present);
        if (!isSame)
            addChange(name, encodeLock(*lock, isUnseen, moment));
    }
    for (; old != before.end(); ++old)
        addChange(old->name, {});
    if (!isKey && changes == 0 && head.events.isEmpty())
        return {};

    constexpr qsizetype workOfFrame = 20;
    m_workSinceKey = isKey ? 0 : m_workSinceKey + workOfFrame + changes + (knownEvent - snapshot.events.begin()) / 2;
    m_lastTimeMs = timeMs;
    return qCompress(writer.finish());
}

bool FrameEncoder::needsKeyFrame() const
{
    return m_workSinceKey > std::max<qsizetype>(5000, 10 * std::ssize(m_written));
}

FrameDecoder::FrameDecoder(PastMoment moment, std::optional<QByteArray> focus)
    : m_moment(moment)
    , m_focus(std::move(focus))
{
}

bool FrameDecoder::add(qint64 timeMs, const QByteArray& frame)
{
    // zlib's checksum covers the rest.
    if (frame.size() < 4 || qFromBigEndian<quint32>(frame.constData()) > largestFrame)
        return false;
    FrameHead head;
    FieldReader reader(qUncompress(frame));
    head.visitFields(reader);
    if (!reader.isSound() || head.timeMs != timeMs || (!head.isKey && head.previousMs != m_lastTimeMs))
        return false;
    m_lastTimeMs = timeMs;

    if (head.previousMs == 0)
        m_focusEntries.clear();
    if (head.isKey)
        m_locks.clear();
    for (QByteArray name, lock; !reader.isAtEnd();) {
        reader(name, lock);
        if (lock.isEmpty())
            m_locks.erase(name);
        else
            m_locks.insert_or_assign(name, Entry{timeMs, lock});
        if (name == m_focus)
            m_focusEntries.append(Entry{timeMs, lock});
    }
    if (head.isKey && m_focus && !m_locks.contains(*m_focus))
        m_focusEntries.append(Entry{timeMs, {}});
    if (!head.events.isEmpty())
        m_events.append(Entry{timeMs, head.events});
    return reader.isSound();
}

QList<TtlSample> FrameDecoder::focusSamples() const
{
    QList<TtlSample> samples;
    for (qsizetype index = 0; index < m_focusEntries.size(); ++index) {
        const auto& [fromMs, bytes] = m_focusEntries[index];
        const auto toMs = index + 1 < m_focusEntries.size() ? m_focusEntries[index + 1].timeMs : m_moment.timeMs;
        auto record = decodeLock(bytes).value_or(RecordedLock{.state = {.waitingClients = 0}});
        if (record.isOutOfReach)
            record.state = {};
        for (const auto timeMs : {fromMs, toMs}) {
            record.advance(toDuration(Milliseconds(timeMs - fromMs)));
            record.state.readAt = m_moment.at - toDuration(Milliseconds(m_moment.timeMs - timeMs));
            samples << ttlSampleOf(record.state, false);
        }
    }
    return samples;
}

bool FrameDecoder::addEventsTo(Snapshot& snapshot) const
{
    constexpr qsizetype mostEvents = 1000;
    for (auto entry = m_events.crbegin(); entry != m_events.crend() && snapshot.events.size() < mostEvents; ++entry) {
        auto events = decodeEvents(entry->bytes, entry->timeMs);
        if (!events)
            return false;
        for (auto id = entry->timeMs * mostEvents; auto& event : *events)
            event.id = id--;
        snapshot.events += *events;
    }
    return true;
}

bool FrameDecoder::describeIn(Snapshot& snapshot) const
{
    for (const auto& [name, entry] : m_locks) {
        auto record = decodeLock(entry.bytes);
        if (!record)
            return false;
        const auto passed = toDuration(Milliseconds(m_moment.timeMs - entry.timeMs));
        record->advance(passed);
        auto& state = record->state;
        state.name = name;
        // Status::isStaleAt() goes by the age of the sample.
        state.askedAt = state.readAt = m_moment.at - (record->isOutOfReach ? passed + 5s : 0s);
        auto samples = name == m_focus ? focusSamples() : QList{ttlSampleOf(state, false)};
        const auto lock =
            std::make_shared<const TrackedLock>(LockHistory(std::move(state), record->facts, std::move(samples)),
                                                record->verdict, record->isHeldOnPurpose, record->blocksTooLong);
        (lock->verdict == Verdict::Free ? snapshot.stranded : snapshot.locks).push_back(lock);
        if (name == m_focus)
            snapshot.focus = Focus{.askedFor = name, .name = name, .lock = lock};
    }
    return addEventsTo(snapshot);
}

} // namespace lockscope::inspect
