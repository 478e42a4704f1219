// Which locks a Tracker reads in a round, and how closely.

#include "lockscope/inspect/model/Glob.h"
#include "lockscope/inspect/tracking/Tracker.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

constexpr Duration refusedChannelInterval = 30s;
/// A hash that is edited by hand keeps its deadline, so no lock goes longer than this without a real look.
constexpr Duration longestWithoutRealLook = 30s;

/// A look under way takes several kilobytes.
constexpr qsizetype mostLooksTogether = 1000;
/// So that the first of very many locks with waiters are shown at once.
constexpr qsizetype mostNewInRound = 5000;

constexpr qsizetype manyContended = 4000;

/// In commands.
constexpr qint64 briefLookCost = 3;
constexpr qint64 thoroughLookCost = 7;

/// Whether a new stretch of `span` has begun since `then`. Each name has its own, so that they do not all fall due at
/// once.
bool hasComeAround(const QByteArray& name, Duration span, TimePoint then)
{
    const auto offset = static_cast<qint64>(qHash(name) % static_cast<size_t>(span / 1ms)) * 1ms;
    return (then + offset).time_since_epoch() / span != (now() + offset).time_since_epoch() / span;
}

/// Taking, entering, leaving and renewing a lock all move its deadline, so while that stands, nothing has happened.
bool deadlineTellsAll(const TrackedLock& lock)
{
    const auto& state = lock.state();
    if (!state.isHeld())
        return state.kind == Kind::Reentrant || state.kind == Kind::String;
    if (state.holders.size() != 1 || state.holders.first().lease || !state.expiresAtMs || state.ttlAt(now()) == 0ms)
        return false;
    const auto period = lock.history.renewals().period();
    const bool isRenewalDue = period && lock.history.unrenewedFor() + (now() - state.readAt) > *period;
    return !isRenewalDue && !hasComeAround(state.name, longestWithoutRealLook, state.readAt);
}

} // namespace

Task<Result<>> Tracker::findNewlyContended()
{
    const auto startedAt = now();
    const bool isOneName = m_options.discovery == DiscoveryScope::FocusOnly;
    if (startedAt < m_channelsDue || (isOneName && !m_table.focus()))
        co_return Result<>();

    auto listing = m_channels.list(isOneName ? m_table.focus()->name : QByteArray());
    auto contended = co_await listing;
    if (!contended && contended.error().code != ErrorCode::Denied)
        co_return fail(contended.error());
    m_status.channelError = contended ? std::nullopt : std::optional(contended.error());
    m_status.nodes.lockChannels = m_channels.countsByNode();
    if (!contended) {
        m_channelsDue = now() + refusedChannelInterval;
        co_return Result<>();
    }
    // The server walks all of its channels for this, ours or not.
    const auto rest = std::max<Duration>((now() - startedAt) * 10, contended->size() * 50us);
    m_channelsDue = startedAt + std::clamp<Duration>(rest, 50ms, 5s);
    if (isOneName)
        co_return Result<>();

    // A name that turned out to be no lock, or had just lost its waiter, is tried again now and then.
    const bool triesAll = startedAt >= m_allContendedDue && m_newlyContended.isEmpty();
    if (triesAll)
        m_allContendedDue = startedAt + std::max<Duration>(1s, contended->size() * 500us);
    for (const auto& name : std::as_const(*contended)) {
        if (!triesAll && m_contended.contains(name))
            continue;
        const auto known = m_table.find(name);
        if (known ? !known->state().hasWaiters() : matchesGlob(name, m_options.match))
            m_newlyContended << name;
    }
    m_contended = std::move(*contended);
    m_forbidden.intersect(m_contended);
    co_return Result<>();
}

QByteArrayList Tracker::chooseNames()
{
    QByteArrayList names;
    for (auto name = m_newlyContended.cbegin(); name != m_newlyContended.cend() && names.size() < mostNewInRound;) {
        // The scan may have come first.
        if (const auto known = m_table.find(*name); !known || !known->state().hasWaiters())
            names << *name;
        name = m_newlyContended.erase(name);
    }
    if (const auto& focus = m_table.focus())
        names << focus->name;
    if (isRushing())
        return names;
    for (const auto& name : std::as_const(m_inView)) {
        if (const auto known = m_table.find(name); known && now() - known->state().readAt > 1s)
            names << name;
    }

    // Those that were released get up to a quarter, the urgent ones the rest of a half, and all in turn what is left.
    // An allowance that grew during the first pass would make a long pass slower and slower.
    const bool isFirstPass = m_status.scan.phase == ScanStatus::Phase::Scanning && m_status.scan.completedPasses == 0;
    const auto allowance =
        m_readBudget.allowance(isFirstPass ? std::min(m_table.size(), ReadBudget::fewLocks + 1) : m_table.size());
    const auto releaseCost = m_table.size() > ReadBudget::fewLocks ? 1 : thoroughLookCost;
    const auto released = m_table.released(allowance / 4 / releaseCost);
    names += released;
    qint64 spent =
        released.size() * releaseCost + std::min(std::exchange(m_surprises, 0) * briefLookCost, allowance / 2);
    QSet<QByteArray> chosen(names.begin(), names.end());
    const auto costOf = [](Look look) {
        const auto closeCost = look == Look::Brief ? briefLookCost : thoroughLookCost;
        return look == Look::Deadline ? 1 : closeCost;
    };
    const auto upTo = [&](qint64 limit) {
        return [&, limit](const TrackedLock& lock) {
            if (chosen.contains(lock.state().name))
                return true;
            if (spent >= limit)
                return false;
            spent += costOf(lookFor(lock));
            chosen << lock.state().name;
            return true;
        };
    };
    m_table.takeUrgentTurns(upTo(std::max(allowance / 2, spent + allowance / 8)));
    m_table.takeTurns(upTo(allowance));
    return chosen.values();
}

Tracker::Look Tracker::lookFor(const TrackedLock& lock) const
{
    const auto& last = lock.state();
    const bool isFocus = m_table.focus() && m_table.focus()->name == last.name;
    const bool isContended = m_contended.contains(last.name);
    // Among very many with waiters, it is enough for a while to know that each still has some.
    const bool hasKnownWaiters =
        isContended && last.hasWaiters() && last.kind != Kind::Fair && m_contended.size() > manyContended;
    const bool needsWaiters = (isContended || last.hasWaiters()) && !hasKnownWaiters;
    if (isFocus || isCounter(last.kind) || needsWaiters || m_status.channelError)
        return Look::Thorough;
    if (m_table.size() > ReadBudget::fewLocks && last.readAt > m_table.steadySince() && deadlineTellsAll(lock))
        return Look::Deadline;
    if (!last.isHeld() || isContended)
        return Look::Thorough;
    return last.kind == Kind::Reentrant || last.library ? Look::Brief : Look::Thorough;
}

Task<Result<>> Tracker::readAll(QByteArrayList names, qsizetype& readCount)
{
    Result<> outcome;
    for (qsizetype first = 0; first < names.size() && (outcome || m_status.nodes.isCluster());
         first += mostLooksTogether) {
        if (auto read = co_await readTogether(names.mid(first, mostLooksTogether), readCount); !read)
            outcome = std::move(read);
    }
    co_return outcome;
}

Task<Result<>> Tracker::readTogether(QByteArrayList names, qsizetype& readCount)
{
    names.removeIf([this](const QByteArray& name) {
        const auto obstacle = m_status.nodes.obstacleTo(name);
        if (obstacle)
            m_table.record(name, fail(*obstacle));
        const auto known = m_table.find(name);
        return obstacle || (known && now() < known->state().worthReadingAgainAt());
    });
    std::vector<Task<Result<LockState>>> looks;
    for (const auto& name : std::as_const(names)) {
        const auto known = m_table.find(name);
        looks.push_back(known ? lookAgain(known) : lookUp(name));
    }

    Result<> outcome;
    for (size_t index = 0; const auto& name : std::as_const(names)) {
        auto& pending = looks[index++];
        auto state = co_await pending;
        if (!state && !concernsOneKey(state.error())) {
            outcome = fail(state.error());
            continue;
        }
        if (m_interruptionDetector.noteAnswer())
            m_table.noteBreak();
        if (state)
            m_forbidden.remove(name);
        else if (redis::isKeyForbidden(state.error()) && !isSecondTwin(name))
            m_forbidden << name;
        m_table.record(name, std::move(state));
        ++readCount;
    }
    // A scan counts them itself.
    if (m_options.discovery == DiscoveryScope::Contended)
        m_status.scan.unreadableKeys = m_forbidden.size();
    co_return outcome;
}

Task<> Tracker::lookAtOnce(QByteArray name)
{
    m_changed << name;
    qsizetype readCount = 0;
    // A failure is left for the next round to report.
    auto reading = readAll({name}, readCount);
    [[maybe_unused]] const auto read = co_await reading;
    m_changed.remove(name);
}

Task<Result<LockState>> Tracker::lookUp(QByteArray name)
{
    const bool isFocus = m_table.focus() && m_table.focus()->name == name;
    // Every name with waiters brings such a twin, which hardly ever exists.
    if (isSecondTwin(name) && !isFocus) {
        const auto askedAt = now();
        const auto ttl = co_await m_client->send(redis::Command("PTTL", name));
        if (ttl && ttl->integer == absentKeyTtl)
            co_return freeLock(name, askedAt);
    }
    // A contended lock can be caught between two holders.
    constexpr int attempts = 4;
    auto asked = isFocus ? m_reader.lookUpAsTyped(name) : m_reader.lookUp(name);
    auto state = co_await asked;
    for (int tried = 1;
         tried < attempts && state && !state->isHeld() && !isCounter(state->kind) && state->waitingClients > 0; ++tried)
        state = co_await m_reader.lookUp(name);
    co_return state;
}

Task<Result<LockState>> Tracker::lookAgain(LockPointer known)
{
    const auto& last = known->state();
    const auto look = lookFor(*known);
    if (look == Look::Deadline) {
        const auto askedAt = now();
        const auto deadline =
            co_await m_client->send(redis::Command(last.isHeld() ? "PEXPIRETIME" : "PTTL", last.name));
        if (deadline && deadline->integer == absentKeyTtl && last.kind != Kind::Fair && last.kind != Kind::Fenced) {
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
        ++m_surprises;
    }
    const auto depth = look == Look::Thorough ? LockReader::Depth::Thorough : LockReader::Depth::Brief;
    co_return co_await m_reader.reread(last, depth);
}

} // namespace lockscope::inspect
