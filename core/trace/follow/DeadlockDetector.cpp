#include "lockscope/trace/follow/DeadlockDetector.h"

#include "lockscope/analysis/WaitCycles.h"

#include <unordered_set>

namespace lockscope::trace {

namespace {

using Threads = std::vector<ThreadRecord*>;

/// Shorter than the first, a cycle cannot be told from a wait whose end was reported late. Pollers give up unseen.
constexpr Duration shortestBrokenCycle = 100ms;
constexpr Duration shortestPolledCycle = 1s;

std::vector<Threads> cyclesAmong(const Threads& threads, Duration now)
{
    std::unordered_map<const LockRecord*, analysis::LockId> ids;
    for (const auto* thread : threads)
        ids.try_emplace(thread->wait->lock, static_cast<analysis::LockId>(ids.size()));
    std::vector<analysis::ContenderState> states(threads.size());
    std::vector<const analysis::ContenderState*> nodes;
    for (auto* state = states.data(); const auto* thread : threads) {
        state->wanted = ids.at(thread->wait->lock);
        state->shared = thread->wait->mode == inspect::Mode::Read;
        for (const auto* hold : thread->holds) {
            // Only a reader can keep itself out. Any other holder would enter again.
            if (hold->lock == thread->wait->lock && hold->mode != inspect::Mode::Read)
                continue;
            if (const auto id = ids.find(hold->lock); id != ids.end() && hold->expiresAt() >= now)
                state->claims.push_back(
                    {.lockId = id->second, .gathered = 0s, .shared = hold->mode == inspect::Mode::Read});
        }
        nodes.push_back(state++);
    }
    std::vector<Threads> cycles;
    for (const auto& cycle : analysis::waitCyclesAmong(nodes)) {
        auto& members = cycles.emplace_back();
        for (const auto* state : cycle)
            members.push_back(threads[state - states.data()]);
        // The same cycle is then spelled the same way each time.
        std::ranges::rotate(members, std::ranges::min_element(members, {}, &ThreadRecord::owner));
    }
    return cycles;
}

bool mayJoinACycle(const ThreadRecord& thread)
{
    return thread.isThread && thread.wait && !thread.cycle && !thread.holds.empty();
}

analysis::Deadlock deadlockOf(const Threads& members)
{
    analysis::Deadlock deadlock;
    for (size_t place = 0; place < members.size(); ++place) {
        const auto& wait = *members[place]->wait;
        deadlock.owners << textOf(members[place]->owner);
        deadlock.names << textOf(wait.lock->name);
        if (!wait.isOlder && !wait.mayBeOlder)
            deadlock.since = std::max(deadlock.since, std::optional(wait.since));
        for (const auto* hold : members[(place + 1) % members.size()]->holds) {
            if (hold->lock == wait.lock)
                deadlock.since = std::max(deadlock.since, hold->since);
        }
    }
    return deadlock;
}

} // namespace

void DeadlockDetector::lookFrom(ThreadRecord& thread, Duration now)
{
    const auto isBlocked = [&](const ThreadRecord& one) {
        return mayJoinACycle(one) && one.wait->isEstablishedAt(now);
    };
    if (!isBlocked(thread) || std::ranges::all_of(thread.holds, [](auto* hold) { return hold->lock->waits.empty(); }))
        return;
    Threads reached{&thread};
    std::unordered_set<const void*> seen{&thread};
    bool comesBack = false;
    for (size_t next = 0; next < reached.size(); ++next) {
        const auto* wanted = reached[next]->wait->lock;
        if (!seen.insert(wanted).second)
            continue;
        for (const auto& hold : wanted->holds) {
            comesBack = comesBack || hold->thread == &thread;
            if (isBlocked(*hold->thread) && seen.insert(hold->thread).second)
                reached.push_back(hold->thread);
        }
    }
    for (const auto& members : comesBack ? cyclesAmong(reached, now) : std::vector<Threads>())
        open(members);
}

void DeadlockDetector::open(const Threads& members)
{
    const auto cycle = std::make_shared<OpenCycle>(OpenCycle{.deadlock = deadlockOf(members)});
    for (auto* member : members) {
        cycle->waits.push_back(member->wait);
        member->cycle = cycle;
    }
}

void DeadlockDetector::leave(ThreadRecord& thread, Duration at, const LockRecord* lost)
{
    const auto cycle = thread.cycle;
    if (!cycle || (lost != nullptr && std::ranges::count(cycle->waits, lost, &Wait::lock) == 0))
        return;
    for (const auto& wait : cycle->waits)
        wait->thread->cycle = nullptr;
    cycle->brokenAt = at;
    m_broken.push_back(cycle);
    constexpr size_t mostUnjudged = 10'000;
    if (m_broken.size() > mostUnjudged) {
        count(*m_broken.front(), at);
        m_broken.pop_front();
    }
}

void DeadlockDetector::review(Duration now)
{
    std::erase_if(m_broken, [this, now](const auto& cycle) {
        const auto isSettled = [&](const auto& wait) { return wait->isOver || wait->provenUntil >= cycle->brokenAt; };
        if (now < *cycle->brokenAt + unsubscribeLagAtWorst || !std::ranges::all_of(cycle->waits, isSettled))
            return false;
        count(*cycle, *cycle->brokenAt);
        return true;
    });
}

bool DeadlockDetector::count(const OpenCycle& cycle, Duration end)
{
    auto until = cycle.brokenAt.value_or(end);
    auto shortest = cycle.brokenAt ? shortestBrokenCycle : 0s;
    for (const auto& wait : cycle.waits) {
        until = std::min(until, wait->provenUntil);
        shortest = wait->isConfirmed() ? shortest : shortestPolledCycle;
    }
    const auto lasted = until - cycle.deadlock.since.value_or(0s);
    if (lasted < shortest) {
        const bool hasLostAProcess = std::ranges::any_of(cycle.waits, &Wait::hasVanished);
        if (hasLostAProcess && lasted > -1s && std::ssize(m_cutShort) < analysis::bounds::deadlocks)
            m_cutShort.push_back(cycle.deadlock);
        return false;
    }
    const std::pair key(cycle.deadlock.owners, cycle.deadlock.names);
    // Those that stand to the end matter most, so room is kept for them.
    const auto room = cycle.brokenAt ? analysis::bounds::deadlocks / 10 : analysis::bounds::deadlocks;
    if (std::ssize(m_deadlocks) >= room && !m_deadlocks.contains(key))
        return true;
    const auto [known, isNew] = m_deadlocks.try_emplace(key, cycle.deadlock);
    auto& deadlock = known->second;
    deadlock.times += isNew ? 0 : 1;
    deadlock.since = std::min(deadlock.since, cycle.deadlock.since);
    deadlock.lasted = std::max(deadlock.lasted, lasted);
    deadlock.isOpen = deadlock.isOpen || !cycle.brokenAt;
    return true;
}

void DeadlockDetector::finish(const Threads& waiting, Duration end, analysis::TraceFacts& facts)
{
    const auto among = [&](auto isBlocked) {
        Threads free;
        std::ranges::copy_if(waiting, std::back_inserter(free),
                             [&](auto* one) { return mayJoinACycle(*one) && isBlocked(*one->wait); });
        return cyclesAmong(free, end);
    };
    for (auto* thread : waiting) {
        if (!thread->wait->isEstablishedAt(end))
            leave(*thread, thread->wait->provenUntil);
    }
    // A member of one cycle that has broken up may still be in another.
    for (const auto& members : among([&](const Wait& wait) { return wait.isEstablishedAt(end); }))
        open(members);
    for (const auto& cycle : m_broken)
        count(*cycle, end);
    for (const auto* thread : waiting) {
        if (thread->cycle && thread->cycle->waits.front() == thread->wait && !count(*thread->cycle, end))
            facts.possibleDeadlocks.push_back(thread->cycle->deadlock);
    }
    for (const auto& members : among([&](const Wait& wait) { return wait.isEstablishedAt(end) || wait.isPlausible(); }))
        facts.possibleDeadlocks.push_back(deadlockOf(members));

    std::ranges::copy(m_cutShort, std::back_inserter(facts.possibleDeadlocks));
    for (const auto& [key, deadlock] : m_deadlocks)
        facts.deadlocks.push_back(deadlock);
    for (auto* list : {&facts.deadlocks, &facts.possibleDeadlocks}) {
        std::ranges::sort(*list, {}, [](const auto& one) { return std::tuple(!one.isOpen, one.since, one.owners); });
        list->resize(std::min<size_t>(list->size(), analysis::bounds::deadlocks));
    }
}

} // namespace lockscope::trace
