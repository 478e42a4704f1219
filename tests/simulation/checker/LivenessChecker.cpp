#include "simulation/checker/LivenessChecker.h"

#include <algorithm>

namespace lockscope::simulation {

namespace {

constexpr auto longestOverrun = 15s;
constexpr auto longestSleep = 4s;
constexpr auto longestCleanUp = 6s;

} // namespace

LivenessChecker::LivenessChecker(History& history, const Sites& sites)
    : m_history(history)
    , m_sites(sites)
{
    for (const auto& target : history.scenario().targets) {
        if (target.form != Target::Form::Multi && target.members.front().kind != LockKind::Write)
            m_keys.insert(m_keys.end(), target.members.begin(), target.members.end());
    }
}

bool LivenessChecker::check()
{
    std::map<Hold, TimePoint> unclaimed;
    for (const auto& member : m_keys)
        survey(member, unclaimed);
    m_unclaimed = std::move(unclaimed);

    for (const auto& [hold, since] : m_unclaimed) {
        const auto& [site, name, holder] = hold;
        if (worldTime() > std::max(since, m_history.calmSince(holder.process)) + longestCleanUp) {
            m_history.report(Violation::Kind::LockLeft,
                             "site " + std::to_string(site) + " keeps '" + name + "' for " + holder.describe());
        }
    }
    for (const auto& call : m_history.calls()) {
        checkReturn(call);
        if (call.acquires)
            checkWaiter(call);
    }
    return m_unclaimed.empty() || m_history.hasReported(Violation::Kind::LockLeft);
}

void LivenessChecker::survey(const Member& member, std::map<Hold, TimePoint>& unclaimed)
{
    const auto* record = m_sites[member.site].find(member.name);
    if (record || (member.kind == LockKind::Fair && isQueueHeldUp(member)))
        m_lastBusy[{member.site, member.name}] = worldTime();
    if (!record)
        return;
    for (const auto& [field, count] : std::get<Hash>(record->value)) {
        const auto holder = Holder::spelledIn(field);
        if (!holder || m_history.isClosed(holder->process) || isClaimed(*holder, member)
            || m_history.wasRolledBack(*holder, member)
            || (m_history.hasMisleadingClock(member.site) && m_history.calmSince(holder->process) != TimePoint()))
            continue;
        const Hold hold{member.site, member.name, *holder};
        const auto known = m_unclaimed.find(hold);
        const auto since = known == m_unclaimed.end() ? worldTime() : known->second;
        unclaimed.emplace(hold, since);
    }
}

void LivenessChecker::checkReturn(const Call& call)
{
    // A wait need not count the time for which the machine sleeps.
    const auto dueAt = call.dueAt + (timeSuspended() - call.suspendedBefore);
    if (worldTime() > std::max(dueAt, m_history.calmSince(call.holder.process)) + longestOverrun)
        m_history.report(Violation::Kind::Hang, call.describe() + " does not return");
}

void LivenessChecker::checkWaiter(const Call& call)
{
    m_mostCalls = std::max(m_mostCalls, std::ssize(m_history.calls()));
    // A fault of any process counts: one that is paused may be the head of a queue.
    auto freeSince = std::max(call.startedAt, m_history.calmSince(Disturbance::everyProcess));
    Duration allowed = longestSleep;
    for (const auto& [site, name, kind] : call.target->members) {
        // Nothing announces a lock that a failover has dropped, so a waiter sleeps for the TTL that it saw.
        if (m_history.lastLostWriteTo(site, name) > call.startedAt)
            return;
        freeSince = std::max({freeSince, m_lastBusy[{site, name}], m_history.lastWriteTo(site, name)});
        // One that is not the head looks again after a second for each place.
        if (kind == LockKind::Fair)
            allowed = longestSleep + 1s * m_mostCalls;
    }
    if (worldTime() > freeSince + allowed)
        m_history.report(Violation::Kind::Stall, call.describe() + " sleeps on a free lock");
}

bool LivenessChecker::isClaimed(const Holder& holder, const Member& member) const
{
    const auto claims = [&](const auto& one) {
        return one.holder == holder
            && std::ranges::any_of(one.target->members, [&](const Member& its) { return its.isSameKey(member); });
    };
    return std::ranges::any_of(m_history.grants(), claims) || std::ranges::any_of(m_history.calls(), claims);
}

// As in Redisson, a queue waits for a head that is dead, and `a` and `{a}` have one queue between them.
bool LivenessChecker::isQueueHeldUp(const Member& member) const
{
    const auto queue = companionKey("redisson_lock_queue:", member.name);
    const auto* record = m_sites[member.site].find(queue);
    if (!record)
        return false;
    const auto head = Holder::spelledIn(std::get<List>(record->value).front()).value();
    if (m_history.isClosed(head.process) || m_history.lastLostWriteTo(member.site, queue) != TimePoint())
        return true;
    // A late try that a misleading clock lets in leaves its place behind, as it would leave a lock.
    if (m_history.hasMisleadingClock(member.site) && m_history.calmSince(head.process) != TimePoint())
        return true;
    return std::ranges::any_of(m_keys, [&](const Member& twin) {
        return twin.name != member.name && companionKey("redisson_lock_queue:", twin.name) == queue
            && isClaimed(head, twin);
    });
}

} // namespace lockscope::simulation
