#include "simulation/checker/History.h"

#include <algorithm>

namespace lockscope::simulation {

std::string Call::describe() const
{
    return holder.describe() + ' ' + (target ? target->describe() + ' ' : "") + what;
}

TimePoint Grant::validUntil() const
{
    return lease.isLost() ? TimePoint() : lease.validUntil() + timeSuspended();
}

History::History(const Scenario& scenario, Trace& trace)
    : m_scenario(scenario)
    , m_trace(trace)
{
}

Calls::iterator History::begin(Call call)
{
    m_trace.add([&] { return "CALL " + call.describe(); });
    for (const auto& held : m_grants) {
        if (call.acquires && held.holder == call.holder && held.target->sharesKeyWith(*call.target)
            && (held.validUntil() >= worldTime() || held.target->form != Target::Form::Single)) {
            call.heldSince = std::min(call.heldSince, held.heldSince);
            call.isInsideRenewed = call.isInsideRenewed || !held.length || held.isInsideRenewed;
        }
    }
    return m_calls.insert(m_calls.end(), std::move(call));
}

Calls::iterator History::beginUnlock(Grants::iterator grant, std::string what)
{
    Call call{.holder = grant->holder,
              .target = grant->target,
              .what = std::move(what) + " of " + m_trace.stamp(grant->grantedAt),
              .dueAt = worldTime(),
              .validUntil = grant->validUntil(),
              .heldSince = grant->heldSince};
    // A guard that was just dropped may be about to take the watchdog away from this fixed lease.
    if (grant->length && m_scenario.has(Feature::DroppedGuards))
        call.validUntil = std::min(call.validUntil, grant->grantedAt + *grant->length);
    m_grants.erase(grant);
    return begin(std::move(call));
}

void History::end(Calls::iterator call, const std::string& outcome)
{
    m_trace.add([&] { return "DONE " + call->describe() + " => " + outcome; });
    m_calls.erase(call);
}

void History::end(Calls::iterator call, const Error& error)
{
    m_failures.emplace_back(*call, error);
    end(call, "error: " + error.message.toStdString());
}

Grants::iterator History::grant(Calls::iterator call, const Lease& lease)
{
    ++m_grantCount;
    const auto grant = m_grants.insert(m_grants.end(), {call->holder, call->target, lease, call->lease, call->startedAt,
                                                        worldTime(), call->heldSince, call->isInsideRenewed});
    end(call, "granted until " + m_trace.stamp(lease.validUntil() + timeSuspended())
                  + (lease.token() ? ", token " + std::to_string(*lease.token()) : ""));
    return grant;
}

void History::giveUp(Grants::iterator grant, const std::string& how)
{
    m_trace.add([&] {
        return "CALL " + grant->holder.describe() + ' ' + how + ' ' + grant->target->describe() + " of "
             + m_trace.stamp(grant->grantedAt);
    });
    m_grants.erase(grant);
}

void History::disturb(Disturbance::Kind kind, Duration length, int process)
{
    m_disturbances.push_back({kind, worldTime(), worldTime() + length, process});
    m_lastFaultEnd = std::max(m_lastFaultEnd, worldTime() + length);
}

void History::noteMigration(int slot, Duration length)
{
    disturb(Disturbance::Kind::Migration, length);
    m_disturbances.back().slot = slot;
}

void History::noteChange(size_t site, const Change& change, bool isForced)
{
    m_writes[{site, change.key}] = worldTime();
    if (isForced && !change.after && !Holder::spelledIn(change.key))
        noteRemovals(site, change.key, change.before, true);
}

void History::noteLostWrite(size_t site, const Change& change)
{
    m_trace.add([&] { return "FAULT a write to " + change.key + " is lost"; });
    m_lostWrites[{site, change.key}] = worldTime();
    if (const auto reader = Holder::spelledIn(change.key))
        m_removals.push_back({*reader, site, std::nullopt, worldTime(), false});
    noteRemovals(site, change.key, change.before, false);
    noteRemovals(site, change.key, change.after, false);
}

void History::noteRemovals(size_t site, const std::string& key, const std::optional<Record>& record, bool isForced)
{
    const auto* hash = record ? std::get_if<Hash>(&record->value) : nullptr;
    for (const auto& [field, count] : hash ? *hash : Hash()) {
        if (const auto holder = Holder::spelledIn(field))
            m_removals.push_back({*holder, site, key, worldTime(), isForced});
    }
}

TimePoint History::calmSince(int process) const
{
    TimePoint calm;
    for (const auto& disturbance : m_disturbances) {
        if (process == Disturbance::everyProcess || disturbance.affects(process))
            calm = std::max(calm, disturbance.until + recoveryTime());
    }
    return calm;
}

bool History::wasTakenAway(const Holder& holder, const Member& member, TimePoint since) const
{
    return std::ranges::any_of(m_removals,
                               [&](const Removal& one) { return one.at >= since && one.concerns(holder, member); });
}

bool History::wasTakenAway(const Holder& holder, const Target& target, TimePoint since) const
{
    return std::ranges::any_of(target.members, [&](const Member& one) { return wasTakenAway(holder, one, since); });
}

bool History::wasRolledBack(const Holder& holder, const Member& member) const
{
    return std::ranges::any_of(m_removals,
                               [&](const Removal& one) { return !one.isForced && one.concerns(holder, member); });
}

TimePoint History::lastWriteTo(size_t site, const std::string& key) const
{
    const auto found = m_writes.find({site, key});
    return found == m_writes.end() ? TimePoint() : found->second;
}

TimePoint History::lastLostWriteTo(size_t site, const std::string& key) const
{
    const auto found = m_lostWrites.find({site, key});
    return found == m_lostWrites.end() ? TimePoint() : found->second;
}

void History::report(Violation::Kind kind, const std::string& text)
{
    if (hasReported(kind))
        return;
    m_violations.push_back({kind, "at " + m_trace.stamp(worldTime()) + ", " + printable(text)});
    m_trace.add([&] { return "VIOLATION " + m_violations.back().name() + ": " + text; });
}

bool History::hasReported(Violation::Kind kind) const
{
    return std::ranges::count(m_violations, kind, &Violation::kind) > 0;
}

std::string companionKey(const std::string& prefix, const std::string& name)
{
    return prefix + (name.find('{') == std::string::npos ? '{' + name + '}' : name);
}

} // namespace lockscope::simulation
