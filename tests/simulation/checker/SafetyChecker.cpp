#include "simulation/checker/SafetyChecker.h"

#include <algorithm>

namespace lockscope::simulation {

namespace {

/// No call takes longer than this for its round trips while nothing is disturbed.
constexpr auto undisturbedCall = 600ms;

/// A RedLock gives up this much for clock drift.
Duration lessDrift(Milliseconds lease)
{
    return lease - lease / 100 - 4ms;
}

/// A full server and an address that moves are no reason to miss a renewal. Nor is a migration, but for a reader.
bool hindersRenewal(const Disturbance& disturbance, const Grant& grant)
{
    using enum Disturbance::Kind;
    if (disturbance.kind == Migration) {
        return std::ranges::any_of(grant.target->members, [&](const Member& member) {
            return member.kind == LockKind::Read && hashSlot(member.name) == disturbance.slot;
        });
    }
    return disturbance.kind != FullServer && disturbance.kind != AddressMove
        && disturbance.affects(grant.holder.process);
}

} // namespace

SafetyChecker::SafetyChecker(History& history, const Sites& sites)
    : m_history(history)
    , m_sites(sites)
{
}

void SafetyChecker::check()
{
    for (const auto& [call, error] : m_history.takeFailures())
        checkFailure(call, error);

    auto& grants = m_history.grants();
    for (auto grant = grants.begin(); grant != grants.end(); ++grant) {
        if (!grant->isValid()) {
            if (!std::exchange(grant->isEndChecked, true))
                checkEnd(*grant);
            continue;
        }
        if (!std::exchange(grant->isTokenChecked, true))
            checkToken(*grant);
        checkBacking(*grant);
        for (auto other = grants.begin(); other != grant; ++other)
            checkExclusion(*other, *grant);
    }
}

void SafetyChecker::checkExclusion(const Grant& one, const Grant& other)
{
    if (one.holder != other.holder && one.target->excludes(*other.target) && one.isValid() && !wasTakenAway(one)
        && !wasTakenAway(other))
        m_history.report(Violation::Kind::TwoHolders, one.describe() + " and " + other.describe() + " are both valid");
}

// A rival comes by only now and then, so this finds in one run what exclusion alone would find in thousands.
void SafetyChecker::checkBacking(const Grant& grant)
{
    const auto until = grant.validUntil();
    const auto backed = std::ranges::count_if(grant.target->members, [&](const Member& member) {
        return isBacked(grant.holder, member, until) || m_history.wasTakenAway(grant.holder, member, grant.heldSince);
    });
    if (std::cmp_less(backed, grant.target->needed())) {
        m_history.report(Violation::Kind::UnbackedLease, grant.describe() + " is valid for "
                                                             + describe(until - worldTime())
                                                             + " more, and the server does not keep it that long");
    }
}

void SafetyChecker::checkToken(const Grant& grant)
{
    const auto& members = grant.target->members;
    const auto fenced = std::ranges::find(members, LockKind::Fenced, &Member::kind);
    if (fenced == members.end() || wasTakenAway(grant))
        return;
    if (!grant.lease.token())
        return m_history.report(Violation::Kind::TokenOrder, grant.describe() + " has no token");

    const Token token{*grant.lease.token(), grant.holder, grant.askedAt};
    const auto [entry, isFirst] = m_tokens.try_emplace({fenced->site, fenced->name}, token);
    const auto last = std::exchange(entry->second, token);
    if (isFirst || token.value > last.value)
        return;
    const auto counter = companionKey("redisson_lock_token:", fenced->name);
    if (m_history.lastLostWriteTo(fenced->site, counter) < last.askedAt) {
        m_history.report(Violation::Kind::TokenOrder, grant.describe() + " has token " + std::to_string(token.value)
                                                          + " after " + std::to_string(last.value) + " of "
                                                          + last.holder.describe());
    }
}

void SafetyChecker::checkEnd(const Grant& grant)
{
    if (m_history.isClosed(grant.holder.process) || wasTakenAway(grant))
        return;
    const bool hasRunOut = grant.length && hasLasted(grant, *grant.length);
    const bool wasNotRenewed = (!grant.length || grant.isInsideRenewed)
                            && hasLasted(grant, m_history.scenario().watchdog) && couldNotBeRenewed(grant);
    if (!hasRunOut && !wasNotRenewed)
        m_history.report(Violation::Kind::LostLease, grant.describe() + " has ended early");
}

void SafetyChecker::checkFailure(const Call& call, const Error& error)
{
    const int process = call.holder.process;
    if (m_history.isClosed(process) || m_history.calmSince(process) >= call.startedAt)
        return;
    if (error.code == ErrorCode::Cancelled && call.stopsAt <= worldTime())
        return;
    const bool isLoss =
        call.target != nullptr && (error.code == ErrorCode::NotOwner || error.code == ErrorCode::LeaseLost);
    // It may re-enter a member that a dropped guard has yet to release, which the history no longer has.
    // A MultiLock's unlock may likewise reach a member after that guard has released its latest hold.
    const bool mayFollowAGuard = (call.acquires || (call.target != nullptr && call.target->members.size() > 1))
                              && m_history.scenario().has(Feature::DroppedGuards);
    if (isLoss && m_history.wasTakenAway(call.holder, *call.target, mayFollowAGuard ? TimePoint() : call.heldSince))
        return;
    if (isLoss && !call.acquires && call.validUntil <= worldTime() + 1ms)
        return;
    // A short lease can run out before it is granted, and so can the hold that it re-enters.
    const bool mayReenter = call.heldSince < call.startedAt;
    if (error.code == ErrorCode::LeaseLost && call.acquires
        && (mayReenter || call.lease.value_or(1h) < undisturbedCall))
        return;
    m_history.report(Violation::Kind::Error, call.describe() + " failed: " + error.message.toStdString());
}

bool SafetyChecker::isBacked(const Holder& holder, const Member& member, TimePoint until) const
{
    const auto* record = m_sites[member.site].find(member.name);
    if (record == nullptr || record->expiresAt < until - 1ms)
        return false;
    return std::ranges::any_of(std::get<Hash>(record->value), [&](const auto& field) {
        return field.first.ends_with(":write") == (member.kind == LockKind::Write)
            && Holder::spelledIn(field.first) == holder;
    });
}

bool SafetyChecker::wasTakenAway(const Grant& grant) const
{
    return m_history.wasTakenAway(grant.holder, *grant.target, grant.heldSince);
}

// A lease counts from the try that won it, which only a fault can put long before the grant.
bool SafetyChecker::hasLasted(const Grant& grant, Milliseconds length) const
{
    auto start = grant.askedAt;
    if (grant.target->form == Target::Form::Single && m_history.calmSince(grant.holder.process) < start)
        start = std::max(start, grant.grantedAt - undisturbedCall);
    return worldTime() >= start + lessDrift(length);
}

// There are two chances to renew a lease, a third of it apart. Missing both takes two faults, or one that lasts.
bool SafetyChecker::couldNotBeRenewed(const Grant& grant) const
{
    const auto lease = m_history.scenario().watchdog;
    int faults = 0;
    for (const auto& disturbance : m_history.disturbances()) {
        const auto length = std::min(worldTime(), disturbance.until + m_history.recoveryTime())
                          - std::max(worldTime() - lease, disturbance.from);
        if (length >= 0s && hindersRenewal(disturbance, grant))
            faults += length >= lease / 3 ? 2 : 1;
    }
    return faults >= 2;
}

} // namespace lockscope::simulation
