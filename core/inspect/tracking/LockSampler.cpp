#include "lockscope/inspect/tracking/LockSampler.h"

namespace lockscope::inspect {

namespace {

/// A hash that is edited by hand keeps its deadline, so no lock goes longer than this without a real sample.
constexpr Duration longestWithoutFullRead = 30s;

/// A sample under way takes several kilobytes.
constexpr qsizetype largestSampleBatch = 1000;
/// So that the first of very many locks with waiters are shown at once.
constexpr qsizetype mostNewInRound = 5000;

constexpr qsizetype manyContended = 4000;

/// In commands.
constexpr qint64 briefSampleCost = 3;
constexpr qint64 thoroughSampleCost = 7;

/// Whether a new period of `span` has begun since `then`. Each name has its own offset, to spread the reads.
bool isPeriodicReadDue(const QByteArray& name, Duration span, TimePoint then)
{
    const auto offset = static_cast<qint64>(qHash(name) % static_cast<size_t>(span / 1ms)) * 1ms;
    return (then + offset).time_since_epoch() / span != (now() + offset).time_since_epoch() / span;
}

/// Taking, entering, leaving and renewing a lock all move its deadline, so while that stands, nothing has happened.
bool deadlineSuffices(const TrackedLock& lock)
{
    const auto& state = lock.state();
    if (!state.isHeld())
        return state.kind == LockType::Reentrant || state.kind == LockType::String;
    if (state.holders.size() != 1 || state.holders.first().lease || !state.expiresAtMs || state.ttlAt(now()) == 0ms)
        return false;
    const auto period = lock.history.renewals().period();
    const bool isRenewalDue = period && lock.history.unrenewedFor() + (now() - state.readAt) > *period;
    return !isRenewalDue && !isPeriodicReadDue(state.name, longestWithoutFullRead, state.readAt);
}

} // namespace

LockSampler::LockSampler(LockReader& reader, TrackedLocks& table, ContendedLocks& contended,
                         InterruptionDetector& interruptions, const Status& status)
    : m_reader(reader)
    , m_table(table)
    , m_contended(contended)
    , m_interruptions(interruptions)
    , m_status(status)
{
}

QByteArrayList LockSampler::requiredNames()
{
    auto names = m_contended.takeUnread(mostNewInRound);
    if (const auto& focus = m_table.focus())
        names << focus->name;
    return names;
}

QByteArrayList LockSampler::withKnownLocks(QByteArrayList names, const ReadBudget& budget)
{
    for (const auto& name : std::as_const(m_inView)) {
        if (const auto known = m_table.find(name); known && now() - known->state().readAt > 1s)
            names << name;
    }

    // Released locks get up to a quarter of the budget, urgent ones up to a half, and all others the rest, in rotation.
    // An allowance that grew during the first pass would make a long pass slower and slower.
    const bool isFirstPass = m_status.scan.phase == ScanPhase::Scanning && m_status.scan.completedPasses == 0;
    const auto allowance =
        budget.allowance(isFirstPass ? std::min(m_table.size(), ReadBudget::fewLocks + 1) : m_table.size());
    const auto releaseCost = m_table.size() > ReadBudget::fewLocks ? 1 : thoroughSampleCost;
    const auto released = m_table.released(allowance / 4 / releaseCost);
    names += released;
    qint64 spent =
        released.size() * releaseCost + std::min(std::exchange(m_extraReads, 0) * briefSampleCost, allowance / 2);
    QSet<QByteArray> chosen(names.begin(), names.end());
    const auto costOf = [](SampleDepth depth) {
        const auto readCost = depth == SampleDepth::Brief ? briefSampleCost : thoroughSampleCost;
        return depth == SampleDepth::Deadline ? 1 : readCost;
    };
    const auto upTo = [&](qint64 limit) {
        return [&, limit](const TrackedLock& lock) {
            if (chosen.contains(lock.state().name))
                return true;
            if (spent >= limit)
                return false;
            spent += costOf(depthFor(lock));
            chosen << lock.state().name;
            return true;
        };
    };
    m_table.visitUrgent(upTo(std::max(allowance / 2, spent + allowance / 8)));
    m_table.visitAll(upTo(allowance));
    return chosen.values();
}

LockSampler::SampleDepth LockSampler::depthFor(const TrackedLock& lock) const
{
    const auto& last = lock.state();
    const bool isFocus = m_table.isFocus(last.name);
    const bool isContended = m_contended.names().contains(last.name);
    // Among very many with waiters, it is enough for a while to know that each still has some.
    const bool hasKnownWaiters =
        isContended && last.hasWaiters() && last.kind != LockType::Fair && m_contended.names().size() > manyContended;
    const bool needsWaiters = (isContended || last.hasWaiters()) && !hasKnownWaiters;
    if (isFocus || isCounter(last.kind) || needsWaiters || m_status.channelError)
        return SampleDepth::Thorough;
    if (m_table.size() > ReadBudget::fewLocks && last.readAt > m_table.steadySince() && deadlineSuffices(lock))
        return SampleDepth::Deadline;
    if (!last.isHeld() || isContended)
        return SampleDepth::Thorough;
    return last.kind == LockType::Reentrant || last.library ? SampleDepth::Brief : SampleDepth::Thorough;
}

Task<Result<>> LockSampler::sample(QByteArrayList names, qsizetype& readCount)
{
    Result<> outcome;
    for (qsizetype first = 0; first < names.size() && (outcome || m_status.nodes.isCluster());
         first += largestSampleBatch) {
        if (auto read = co_await sampleBatch(names.mid(first, largestSampleBatch), readCount); !read)
            outcome = std::move(read);
    }
    co_return outcome;
}

Task<Result<>> LockSampler::sampleBatch(QByteArrayList names, qsizetype& readCount)
{
    names.removeIf([this](const QByteArray& name) {
        const auto obstacle = m_status.nodes.obstacleTo(name);
        if (obstacle)
            m_table.record(name, fail(*obstacle));
        const auto known = m_table.find(name);
        return obstacle || (known && now() < known->state().worthReadingAgainAt());
    });
    std::vector<Task<Result<LockState>>> reads;
    for (const auto& name : std::as_const(names)) {
        const auto known = m_table.find(name);
        reads.push_back(known ? reread(known) : lookUp(name));
    }

    Result<> outcome;
    for (size_t index = 0; const auto& name : std::as_const(names)) {
        auto& pending = reads[index++];
        auto state = co_await pending;
        if (!state && !concernsOneKey(state.error())) {
            outcome = fail(state.error());
            continue;
        }
        if (m_interruptions.noteAnswer())
            m_table.noteGap();
        if (state)
            m_contended.setForbidden(name, false);
        else if (redis::isKeyForbidden(state.error()) && !isBracedAlias(name))
            m_contended.setForbidden(name, true);
        m_table.record(name, std::move(state));
        ++readCount;
    }
    co_return outcome;
}

Task<Result<LockState>> LockSampler::lookUp(QByteArray name)
{
    const bool isFocus = m_table.isFocus(name);
    // Each channel could also be that of the braced name, which hardly ever exists.
    if (isBracedAlias(name) && !isFocus) {
        const auto askedAt = now();
        const auto ttl = co_await m_reader.probe().client().send(redis::Command("PTTL", name));
        if (ttl && ttl->integer == absentKeyTtl)
            co_return freeLock(name, askedAt);
    }
    // A contended lock is briefly free between two holders.
    constexpr int attempts = 4;
    auto asked = isFocus ? m_reader.lookUpAsTyped(name) : m_reader.lookUp(name);
    auto state = co_await asked;
    for (int tried = 1;
         tried < attempts && state && !state->isHeld() && !isCounter(state->kind) && state->waitingClients > 0; ++tried)
        state = co_await m_reader.lookUp(name);
    co_return state;
}

Task<Result<LockState>> LockSampler::reread(LockPointer known)
{
    const auto& last = known->state();
    const auto depth = depthFor(*known);
    if (depth == SampleDepth::Deadline) {
        const auto askedAt = now();
        const auto deadline =
            co_await m_reader.probe().client().send(redis::Command(last.isHeld() ? "PEXPIRETIME" : "PTTL", last.name));
        if (deadline && deadline->integer == absentKeyTtl && last.kind != LockType::Fair
            && last.kind != LockType::Fenced) {
            auto state = freeLock(last.name, askedAt);
            state.kind = last.kind;
            state.library = last.library;
            state.isGuess = last.isGuess;
            state.waitingClients = last.waitingClients;
            co_return state;
        }
        if (deadline && deadline->integer == last.expiresAtMs) {
            auto state = last;
            state.askedAt = askedAt;
            state.readAt = now();
            state.ttl = std::max(*last.ttl - std::chrono::round<Milliseconds>(state.readAt - last.readAt), 0ms);
            co_return state;
        }
        ++m_extraReads;
    }
    const auto rest = depth == SampleDepth::Thorough ? LockReader::Depth::Thorough : LockReader::Depth::Brief;
    co_return co_await m_reader.reread(last, rest);
}

} // namespace lockscope::inspect
