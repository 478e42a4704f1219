#include "lockscope/trace/follow/Analyzer.h"

#include "lockscope/inspect/model/Glob.h"
#include "lockscope/trace/decode/ScriptCall.h"

namespace lockscope::trace {

namespace {

using OperationKind = Operation::Kind;

/// A hold that ran out is `Forgot` until its holder shows otherwise, and one that somebody removed is `Failed`.
constexpr auto ranOut = analysis::AttemptEnd::Forgot;
constexpr auto takenAway = analysis::AttemptEnd::Failed;
/// The server counts whole milliseconds, from the start of a script.
constexpr Duration expirySlack = 2ms;
constexpr qsizetype mostQuestions = 1000;

void setLease(Hold& hold, Duration at, std::optional<Duration> lease)
{
    hold.leasedAt = at;
    hold.lease = lease;
    hold.lock->firstExpiry = std::min(hold.lock->firstExpiry, hold.expiresAt());
}

analysis::TracedWait tracedWaitOf(const Wait& wait)
{
    analysis::TracedWait traced{.name = textOf(wait.lock->name),
                                .waiter = textOf(wait.thread->owner),
                                .isShared = wait.mode == inspect::Mode::Read,
                                .since = wait.isOlder ? std::nullopt : std::optional(wait.since)};
    for (const auto& hold : wait.lock->holds) {
        if (hold->excludes(wait.mode) && !hold->isPresumed && traced.holders.size() < analysis::bounds::holdersOfAWait)
            traced.holders << textOf(hold->thread->owner);
    }
    traced.holders.sort();
    traced.holders.removeDuplicates();
    return traced;
}

} // namespace

Analyzer::Analyzer(QByteArray match)
    : m_match(std::move(match))
    , m_waits({.established =
                   [this](Wait& wait) {
                       m_recorder.watch(*wait.lock, m_now);
                       m_deadlocks.lookFrom(*wait.thread, m_now);
                   },
               .givenUp = [this](const Wait& wait, Duration at) { m_recorder.giveUp(wait, at); },
               .ended = [this](ThreadRecord& thread, Duration at) { m_deadlocks.leave(thread, at); }})
{
}

void Analyzer::advanceTo(Duration serverTime)
{
    if (!m_start)
        m_start = serverTime;
    m_now = std::clamp(serverTime - *m_start, m_now, analysis::bounds::summedTime - 1s);
    if (m_now >= m_nextSweep)
        sweep();
}

void Analyzer::add(Operation operation)
{
    advanceTo(operation.at);
    operation.at = m_now;
    m_registry.forgetIdle();
    const auto kind = operation.kind;
    if (kind >= OperationKind::Deleted || (kind == OperationKind::LeaseSet && operation.owner.empty()))
        return addOwnerless(operation);
    if (!m_match.isEmpty() && !inspect::matchesGlob(bytesOf(operation.lock), m_match)) {
        // It says that the thread does not wait for one that matches.
        auto* thread = m_registry.findThread(operation.owner);
        if (thread != nullptr && kind != OperationKind::Renewed && kind != OperationKind::NotRenewed)
            m_waits.giveUp(*thread, m_now);
        return;
    }
    if (kind == OperationKind::Checked && m_registry.findLock(operation) == nullptr)
        return;
    ++m_operations;
    auto& lock = m_registry.lockOf(operation);
    expireHolds(lock);
    if (operation.type == inspect::LockType::Permits && kind == OperationKind::Refused)
        return m_recorder.refuse(lock, m_now);
    addOwned(m_registry.threadOf(operation), lock, operation);
}

void Analyzer::addOwnerless(const Operation& operation)
{
    if (operation.kind == OperationKind::Named)
        return nameConnection(operation.connection, bytesOf(operation.owner));
    if (operation.kind > OperationKind::Deleted && !operation.owner.empty()) {
        auto* thread = m_registry.findThread(operation.owner);
        if (thread == nullptr || !thread->wait || !thread->wait->isQueued)
            return;
        // The UNSUBSCRIBE of its last wait can come after its next has begun.
        if (operation.kind == OperationKind::LeftQueue
            || (operation.kind == OperationKind::Unsubscribed && thread->wait->tries > 1))
            m_waits.giveUp(*thread, m_now);
    } else if (operation.kind == OperationKind::Subscribed) {
        m_waits.subscribe(operation);
    } else if (operation.kind == OperationKind::Unsubscribed) {
        m_waits.unsubscribe(operation);
    } else if (auto* lock = m_registry.findLock(operation)) {
        expireHolds(*lock);
        if (operation.kind == OperationKind::Deleted)
            return remove(*lock, operation);
        for (const auto& hold : lock->holds)
            setLease(*hold, m_now, operation.lease);
    }
}

void Analyzer::addOwned(ThreadRecord& thread, LockRecord& lock, const Operation& operation)
{
    const auto kind = operation.kind;
    auto* hold = Registry::holdOf(thread, lock, operation.mode);
    const bool isByWatchdog = kind == OperationKind::Renewed || kind == OperationKind::NotRenewed;
    const bool wasQueued = thread.wait && thread.wait->lock == &lock;
    if (!isByWatchdog && kind != OperationKind::Granted && kind != OperationKind::Refused
        && kind != OperationKind::Tried && kind != OperationKind::Checked)
        m_waits.giveUp(thread, m_now);

    switch (kind) {
    case OperationKind::Granted:
        grant(thread, lock, operation);
        break;
    case OperationKind::Tried:
        tryString(thread, lock, operation);
        break;
    case OperationKind::Refused:
        if (!thread.holds.empty() && !wasQueued)
            m_order.note(thread, lock, operation.mode);
        m_waits.refuse(thread, lock, operation);
        break;
    case OperationKind::Renewed:
        hold = &discover(thread, lock, operation);
        m_recorder.renew(*hold, m_now);
        hold->isRenewed = thread.isThread;
        setLease(*hold, m_now, operation.lease);
        m_waits.noteRenewal(lock, operation.lease.value_or(0s), m_now);
        break;
    case OperationKind::Released:
        endHold(discover(thread, lock, operation), m_now, analysis::AttemptEnd::Released);
        break;
    case OperationKind::ReleasedIfHeld:
        if (hold != nullptr)
            endHold(*hold, m_now, analysis::AttemptEnd::Released);
        else if (!wasQueued && !loseLease(lock, thread.owner))
            lock.noteFreed(m_now);
        break;
    case OperationKind::NotHeld:
    case OperationKind::NotRenewed:
        if (hold != nullptr)
            lapse(*hold);
        if (kind == OperationKind::NotHeld && !loseLease(lock, thread.owner)) {
            ++lock.pattern->meter.counts.strayUnlocks;
            ++thread.client->meter.counts.strayUnlocks;
        }
        break;
    case OperationKind::Checked:
        // Many ask before they unlock, and then do not.
        if (hold == nullptr)
            loseLease(lock, thread.owner);
        else if (hold->isPresumed)
            endHold(*hold, m_now, takenAway);
        break;
    default:
        hold = &discover(thread, lock, operation);
        if (operation.lease)
            setLease(*hold, m_now, operation.lease);
    }
    thread.hasActed = thread.hasActed || !isByWatchdog;
}

void Analyzer::grant(ThreadRecord& thread, LockRecord& lock, const Operation& operation)
{
    if (auto* earlier = Registry::holdOf(thread, lock, operation.mode)) {
        // A group lock is entered again in the same way as it is taken.
        if (lock.type == inspect::LockType::Group)
            return setLease(*earlier, m_now, operation.lease);
        lapse(*earlier);
    }
    const auto asked = m_waits.grant(thread, lock, operation).value_or(m_now);
    if (!thread.holds.empty() && !operation.isAtomic)
        m_order.note(thread, lock, operation.mode);
    auto& hold = addHold(thread, lock, operation.mode);
    hold.asked = asked;
    hold.since = m_now;
    setLease(hold, m_now, operation.lease);
    hold.isPresumed = operation.type == inspect::LockType::String && !lock.freedAt;
    if (!thread.isThread)
        hold.connection = operation.connection;
    if (!hold.isPresumed)
        m_recorder.grant(hold, operation.connection);
}

/// It is granted if the key is known to be free. On a key of which nothing is known, only what follows tells.
void Analyzer::tryString(ThreadRecord& thread, LockRecord& lock, Operation operation)
{
    // A rival that polls gets in the moment that the lease is over.
    if (!lock.holds.empty() && lock.holds[0]->expiresAt() <= m_now - 1ms)
        endHold(*lock.holds[0], lock.holds[0]->expiresAt(), ranOut);
    if (lock.holds.empty() && (lock.freedAt || lock.waits.empty())) {
        operation.kind = OperationKind::Granted;
        return grant(thread, lock, operation);
    }
    auto* own = Registry::holdOf(thread, lock, operation.mode);
    if (own != nullptr && own->isPresumed) {
        const auto triedAt = *own->since;
        endHold(*own, m_now, takenAway);
        auto first = operation;
        first.at = triedAt;
        m_waits.refuse(thread, lock, first);
    } else if (own != nullptr) {
        // Everybody writes the same value, so it names nobody.
        return m_recorder.refuse(lock, m_now);
    }
    m_waits.refuse(thread, lock, operation);
}

void Analyzer::remove(LockRecord& lock, const Operation& operation)
{
    ++m_operations;
    // A plain DEL is how many string locks are released. Only its connection says by whom.
    bool isByHolder = lock.type == inspect::LockType::String;
    if (isByHolder) {
        const auto* holder = lock.holds.empty() ? nullptr : lock.holds[0].get();
        isByHolder = holder != nullptr && holder->thread->client->host == hostOf(operation.connection);
        const bool isItsConnection = holder != nullptr && holder->connection == operation.connection;
        if (const auto late =
                isItsConnection ? std::nullopt : m_lapsed.ownerAt(lock, operation.connection, !isByHolder))
            isByHolder = !loseLease(lock, *late);
    }
    for (size_t place = lock.holds.size(); place-- > 0;) {
        auto& hold = *lock.holds[place];
        if (!operation.owner.empty() && hold.thread->owner != operation.owner)
            continue;
        if (isByHolder && std::exchange(hold.isPresumed, false))
            m_recorder.grant(hold, operation.connection);
        endHold(hold, m_now, isByHolder ? analysis::AttemptEnd::Released : takenAway);
    }
    lock.noteFreed(m_now);
}

Hold& Analyzer::discover(ThreadRecord& thread, LockRecord& lock, const Operation& operation)
{
    if (auto* known = Registry::holdOf(thread, lock, operation.mode)) {
        if (std::exchange(known->isPresumed, false))
            m_recorder.grant(*known, operation.connection);
        return *known;
    }
    auto& hold = addHold(thread, lock, operation.mode);
    // It had not run out after all: some command that is not decoded has given it longer.
    if (const auto lapsed = m_lapsed.take(lock, thread.owner, m_now)) {
        hold.since = lapsed->isWhole ? lapsed->attempt.entered : std::nullopt;
        hold.asked = lapsed->attempt.asked;
        for (auto* meter : {&lock.pattern->meter, &lapsed->client->meter})
            meter->counts.expired -= lapsed->wasRemoved ? 0 : 1;
    }
    m_deadlocks.lookFrom(thread, m_now);
    return hold;
}

Hold& Analyzer::addHold(ThreadRecord& thread, LockRecord& lock, inspect::Mode mode)
{
    // Whoever would have kept it out has lost the lock in some way that did not show. Only a writer's own reads go
    // with its write, so among many holds there is no other writer to look for.
    for (size_t place = mode == inspect::Mode::Read && lock.holds.size() > 2 ? 0 : lock.holds.size(); place-- > 0;) {
        if (auto& other = *lock.holds[place]; other.thread != &thread && other.excludes(mode))
            lapse(other);
    }
    lock.holds.push_back(std::make_unique<Hold>(Hold{.thread = &thread,
                                                     .lock = &lock,
                                                     .mode = mode,
                                                     .placeInLock = lock.holds.size(),
                                                     .placeInThread = thread.holds.size()}));
    ++m_liveHolds;
    return *thread.holds.emplace_back(lock.holds.back().get());
}

void Analyzer::endHold(Hold& hold, Duration at, analysis::AttemptEnd ending)
{
    auto& lock = *hold.lock;
    m_deadlocks.leave(*hold.thread, at, &lock);
    // Nobody has tried again, or released the key since: a lock that is left to expire.
    if (hold.isPresumed && ending == ranOut)
        m_recorder.grant(hold, hold.connection);
    if (!hold.isPresumed || ending == ranOut) {
        m_recorder.endHold(hold, at, ending);
        m_lapsed.noteRival(hold, at, ending);
        if (ending == ranOut || ending == takenAway)
            m_lapsed.add(hold, at, ending == takenAway);
        lock.noteFreed(at);
    }
    --m_liveHolds;
    takeOut(hold.thread->holds, hold.placeInThread, &Hold::placeInThread);
    takeOut(lock.holds, hold.placeInLock, &Hold::placeInLock);
}

void Analyzer::lapse(Hold& hold)
{
    const bool hasRunOut = hold.expiresAt() <= m_now + expirySlack && !hold.isPresumed;
    endHold(hold, std::min(m_now, hold.expiresAt()), hasRunOut ? ranOut : takenAway);
}

void Analyzer::expireHolds(LockRecord& lock)
{
    if (lock.firstExpiry >= m_now - expirySlack)
        return;
    lock.firstExpiry = Duration::max();
    for (size_t place = lock.holds.size(); place-- > 0;) {
        auto& hold = *lock.holds[place];
        if (hold.expiresAt() < m_now - expirySlack)
            endHold(hold, hold.expiresAt(), ranOut);
        else
            lock.firstExpiry = std::min(lock.firstExpiry, hold.expiresAt());
    }
}

bool Analyzer::loseLease(LockRecord& lock, Word owner)
{
    const auto lapsed = m_lapsed.take(lock, owner, m_now);
    // Without a rival that got in after it, nothing shows that a presumed hold ever was one.
    if (lapsed && (!lapsed->wasPresumed || lapsed->rivalCount > 0))
        m_recorder.loseLease(*lapsed, m_now);
    return lapsed.has_value();
}

/// Ends what has ended without a word, and samples what goes on.
void Analyzer::sweep()
{
    constexpr Duration period = 125ms;
    constexpr qint64 freeRecords = 256;
    constexpr qint64 recordsForAnOperation = 16;
    m_nextSweep = m_now + period;
    // It goes through all threads, so it must not be most of the work.
    if (std::ssize(m_registry.threads()) + m_liveHolds
        > freeRecords + (m_operations - m_sweptAtOperation) * recordsForAnOperation)
        return;
    m_sweptAtOperation = m_operations;

    analysis::Gauges gauges{.at = TimePoint(m_now)};
    for (const auto& [key, thread] : m_registry.threads()) {
        for (size_t place = thread->holds.size(); place-- > 0;) {
            auto& hold = *thread->holds[place];
            if (hold.expiresAt() < m_now - expirySlack) {
                endHold(hold, hold.expiresAt(), ranOut);
            } else if (hold.lease) {
                analysis::keepLeast(gauges.shortestTtl, std::max<Duration>(hold.expiresAt() - m_now, 0s));
                analysis::keepMost(gauges.longestTtl, std::max<Duration>(hold.expiresAt() - m_now, 0s));
            }
        }
        m_waits.dropIfOverdue(*thread, m_now);
        if (thread->wait && thread->wait->isEstablishedAt(m_now)) {
            ++gauges.waiting;
            analysis::keepMost(gauges.oldestWait, m_now - (thread->wait->isOlder ? 0s : thread->wait->since));
        }
    }
    m_recorder.sample(gauges);
    m_waits.forgetOldSubscriptions(m_now);
    m_deadlocks.review(m_now);
}

std::vector<ThreadRecord*> Analyzer::waitingThreads() const
{
    std::vector<ThreadRecord*> waiting;
    for (const auto& [key, thread] : m_registry.threads()) {
        if (thread->wait)
            waiting.push_back(thread.get());
    }
    // Those that hold a lock matter most, if there are too many.
    std::ranges::sort(waiting, {},
                      [](const auto* one) { return std::tuple(one->holds.empty(), one->wait->since, one->owner); });
    return waiting;
}

Analyzer::Questions Analyzer::questions() const
{
    QSet<QByteArray> channels;
    QSet<QByteArray> hashes;
    QSet<QByteArray> strings;
    for (const auto* thread : waitingThreads()) {
        const auto& wait = *thread->wait;
        const auto& lock = *wait.lock;
        if (channels.size() + strings.size() == mostQuestions || !(wait.isEstablishedAt(m_now) || wait.isPlausible()))
            continue;
        const bool isHolderUnknown =
            lock.holds.empty() || lock.holds[0]->isPresumed || wait.mode == inspect::Mode::Write;
        if (thread->isThread)
            channels << WaitTracker::channelOf(wait);
        if (isHolderUnknown && lock.type != inspect::LockType::Group)
            (thread->isThread ? hashes : strings) << bytesOf(lock.name);
    }
    return {m_now, channels.values(), hashes.values(), strings.values()};
}

void Analyzer::noteFairWaiter(const QByteArray& name, int database, const QByteArray& owner)
{
    const auto word = wordOf(name);
    const auto waiter = wordOf(owner);
    const Operation onLock{.database = database, .lock = word, .owner = waiter};
    auto* lock = m_registry.findLock(onLock);
    if (lock == nullptr || lock->holds.empty())
        return;
    // One that has done anything during the trace would have shown its wait, or has just got the lock.
    if (auto& thread = m_registry.threadOf(onLock); !thread.hasActed && !thread.wait)
        m_waits.noteQueued(thread, *lock, m_now);
}

void Analyzer::noteListeners(const QHash<QByteArray, qint64>& listeners, Duration askedAt)
{
    std::map<QByteArray, std::vector<Wait*>> byChannel;
    for (const auto* thread : waitingThreads()) {
        if (const auto channel = WaitTracker::channelOf(*thread->wait); thread->isThread && listeners.contains(channel))
            byChannel[channel].push_back(thread->wait.get());
    }
    for (const auto& [channel, waits] : byChannel)
        m_waits.noteListeners(waits, listeners.value(channel), askedAt);
}

void Analyzer::noteHolders(const QByteArray& name, int database, const QByteArrayList& fields, Duration askedAt)
{
    const auto word = wordOf(name);
    const Operation onLock{.database = database, .lock = word};
    auto* lock = m_registry.findLock(onLock);
    if (lock == nullptr || lock->freedAt >= askedAt)
        return;
    for (const auto& field : fields) {
        const auto holder = wordOf(field);
        auto operation = onLock;
        operation.mode = lock->type == inspect::LockType::ReadWrite ? inspect::Mode::Read : inspect::Mode::Exclusive;
        setHolder(operation, holder);
        if (lock->type == inspect::LockType::String) {
            operation.type = lock->type;
            operation.owner = holder;
        }
        // A string may be data after all, so its value counts only if somebody was seen to lock with it.
        const auto isIts = [&](const auto& hold) { return hold->thread->owner == holder; };
        if (operation.owner.empty()
            || (lock->type == inspect::LockType::String && std::ranges::none_of(lock->holds, isIts)))
            continue;
        auto& thread = m_registry.threadOf(operation);
        // The answer has overtaken the line of its grant.
        if (thread.wait && thread.wait->lock == lock && thread.wait->mode == operation.mode)
            continue;
        // A reader's field stays when its own lease has run out.
        if (lock->lapsedHolds == 0 || operation.mode != inspect::Mode::Read)
            discover(thread, *lock, operation);
    }
}

TraceResult Analyzer::finish()
{
    // A moment after the last line, so that this falls within the trace.
    const auto end = m_start ? m_now + 1us : 0s;
    m_sweptAtOperation = std::numeric_limits<int>::min();
    sweep();
    analysis::TraceFacts facts{.startedAtMs = std::chrono::floor<Milliseconds>(m_start.value_or(0s)).count()};
    const auto waiting = waitingThreads();
    for (auto* thread : waiting)
        WaitTracker::vouchFor(*thread->wait, m_now);
    m_deadlocks.finish(waiting, m_now, facts);
    facts.orderConflicts = m_order.conflicts(facts.deadlocks);
    for (auto* thread : waiting) {
        if (!thread->wait->isEstablishedAt(m_now) || (thread->wait->isLoop() && thread->wait->since > m_now - 1s)) {
            // Of one that began as a waiter does, it is not known how it ends.
            if (thread->wait->tries == 1 || thread->wait->isLoop() || !thread->wait->isPlausible())
                m_waits.drop(*thread);
            continue;
        }
        m_recorder.leaveUnfinished(*thread->wait, m_now);
        const auto& lock = *thread->wait->lock;
        const bool isChangingHands = lock.holds.empty() && lock.freedAt > std::max(thread->wait->lastTry, m_now - 1s);
        if (!isChangingHands && std::ssize(facts.waits) < analysis::bounds::tracedWaits)
            facts.waits.push_back(tracedWaitOf(*thread->wait));
    }
    for (const auto& [key, thread] : m_registry.threads()) {
        for (auto* hold : thread->holds) {
            if (!hold->isPresumed)
                m_recorder.endHold(*hold, m_now, analysis::AttemptEnd::Open);
        }
        thread->cycle = nullptr;
    }
    m_registry.describeIn(facts);
    facts.lostLeases = m_recorder.lostLeases();
    TraceResult result{m_recorder.finish(end, m_registry), std::move(facts)};
    for (const auto& deadlock : result.facts.deadlocks)
        result.measurements.waitCycles += deadlock.times;
    return result;
}

} // namespace lockscope::trace
