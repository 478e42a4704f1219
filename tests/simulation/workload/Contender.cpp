#include "simulation/workload/Contender.h"

#include <algorithm>

namespace lockscope::simulation {

namespace {

/// A wait without end is stopped this long after the span, since a closed client can leave a lock for an hour.
constexpr auto longestOvertime = 30s;

std::string describeTerms(const Terms& terms)
{
    return " wait=" + (terms.wait ? describe(*terms.wait) : "endless")
         + " lease=" + (terms.lease ? describe(*terms.lease) : "watchdog");
}

} // namespace

Contender::Contender(World& world, Process& process, Owner owner, Random random)
    : m_world(world)
    , m_process(process)
    , m_owner(owner)
    , m_holder{process.index(), owner.id()}
    , m_random(random)
{
}

Task<> Contender::run()
{
    for (int left = m_world.scenario.stepsPerOwner; left > 0 && worldTime() < m_world.end; --left) {
        co_await think();
        co_await step();
    }
    while (!m_held.empty()) {
        co_await think();
        co_await releaseOne();
    }
}

Wait Contender::think()
{
    const auto& scenario = m_world.scenario;
    if (m_random.percent(scenario.pace == Pace::Rush ? 60 : 30))
        return sleepFor(m_process.scheduler(), 0s);
    const auto usual = scenario.span / scenario.stepsPerOwner;
    auto pause = m_random.percent(30) ? m_random.logUniform(20us, usual) : m_random.between(0s, 2 * usual);
    if (!m_held.empty() && holdsLong())
        pause = m_random.between(0s, 2 * scenario.watchdog);
    // Owners that wake in the same turn share batches and meet in hand-overs.
    if (uses(Feature::AlignedSteps, 80))
        pause += 2 * usual - (now() + pause).time_since_epoch() % (2 * usual);
    return sleepFor(m_process.scheduler(), pause);
}

bool Contender::holdsLong()
{
    const auto pace = m_world.scenario.pace;
    return (pace == Pace::Steady && m_random.percent(50)) || uses(Feature::LongHolds, pace == Pace::Rush ? 3 : 25);
}

Task<> Contender::step()
{
    if (uses(Feature::Queries, 10))
        co_await askIfHeld(&m_random.pick(m_world.scenario.targets));
    const auto* target = m_held.empty() ? &m_random.pick(m_world.scenario.targets) : nextWhileHolding();
    if (target)
        co_await acquire(target);
    else
        co_await releaseOne();
}

const Target* Contender::nextWhileHolding()
{
    const auto* latest = m_held.back().grant->target;
    if (m_held.size() >= 3)
        return nullptr;
    if (uses(Feature::Reentry, 40))
        return latest;
    if (uses(Feature::WriteThenRead, 25))
        return readSideOf(*latest);
    return uses(Feature::Nesting, 30) ? &m_random.pick(m_world.scenario.targets) : nullptr;
}

const Target* Contender::readSideOf(const Target& target) const
{
    if (target.members.front().kind != LockKind::Write)
        return nullptr;
    return &*std::ranges::find_if(m_world.scenario.targets, [&](const Target& other) {
        return other.members.front().isSameKey(target.members.front()) && other.members.front().kind == LockKind::Read;
    });
}

Terms Contender::drawTerms(Call& call)
{
    const auto& scenario = m_world.scenario;
    const auto upTo = [&](Duration low, Duration high) {
        return std::chrono::ceil<Milliseconds>(m_random.between(low, high));
    };
    Terms terms;
    // An owner that holds something could deadlock in a wait without end.
    if (!m_held.empty() || m_random.percent(50))
        terms.wait = m_random.oneOf({0ms, upTo(1ms, 50ms), upTo(1ms, scenario.span), upTo(5s, 20s)});
    if (uses(Feature::FixedLeases, 60))
        terms.lease = m_random.oneOf<Milliseconds>({upTo(20ms, 300ms), upTo(1s, scenario.watchdog), 1min, 1h});

    call.dueAt = terms.wait ? worldTime() + *terms.wait : std::max(worldTime(), m_world.end) + longestOvertime;
    if (uses(Feature::StopTokens, 30))
        call.stopsAt = worldTime() + m_random.logUniform(scenario.latency / 4, scenario.span + 4 * scenario.latency);
    if (!terms.wait)
        call.stopsAt = std::min(call.stopsAt, call.dueAt);
    if (call.stopsAt != never) {
        call.dueAt = std::min(call.dueAt, call.stopsAt);
        const std::stop_source source;
        terms.stop = source.get_token();
        m_world.eventQueue.at(call.stopsAt, [source = source]() mutable { source.request_stop(); });
    }
    call.lease = terms.lease;
    return terms;
}

Task<> Contender::acquire(const Target* target)
{
    auto& history = m_world.history;
    const bool isGuarded = uses(Feature::Guards, 60) || uses(Feature::DroppedGuards, 60);
    Call request{.holder = m_holder, .target = target, .acquires = true};
    const auto terms = drawTerms(request);
    request.what = (isGuarded ? "guard" : "acquire") + describeTerms(terms);
    if (request.stopsAt <= request.dueAt)
        request.what += " stop@" + m_world.trace.stamp(request.stopsAt);
    const auto call = history.begin(std::move(request));

    Attempt attempt;
    std::optional<Guard> guard;
    if (isGuarded) {
        auto guarded = co_await m_process.lockable(*target).guard(m_owner, terms);
        if (!guarded)
            attempt = fail(guarded.error());
        else if (*guarded)
            attempt = guard.emplace(std::move(**guarded)).lease();
    } else {
        attempt = co_await m_process.lockable(*target).acquire(m_owner, terms);
    }

    if (!attempt) {
        history.end(call, attempt.error());
        co_await retry(target);
    } else if (!*attempt) {
        history.end(call, "busy");
    } else {
        m_held.push_back({history.grant(call, **attempt), std::move(guard)});
        const bool isShort = terms.lease && *terms.lease < 10s;
        if (isShort && !isGuarded && m_held.size() == 1 && target->form == Target::Form::Single
            && uses(Feature::LapsedLeases, 80))
            co_await letLapse();
    }
}

// A hold that follows a failed call is there when that call's command arrives late.
Task<> Contender::retry(const Target* target)
{
    if (m_retriesLeft == 0 || !uses(Feature::Retries, 80))
        co_return;
    --m_retriesLeft;
    if (!m_held.empty() && m_random.percent(50))
        co_await releaseOne();
    co_await acquire(target);
    co_await sleepFor(m_process.scheduler(), m_random.between(0s, 4 * m_world.scenario.replyTimeout));
}

Task<> Contender::letLapse()
{
    const auto grant = m_held.back().grant;
    co_await sleepFor(m_process.scheduler(), *grant->length + 1ms);
    // An earlier entry, whose release is under way, may have left the hold a longer lease.
    if (grant->isValid())
        co_return;
    m_world.history.giveUp(grant, "leaves lapsed");
    m_held.pop_back();
}

Task<> Contender::releaseOne()
{
    auto chosen = std::next(m_held.begin(), m_random.between(0, static_cast<int>(m_held.size()) - 1));
    // A plain unlock undoes the latest entry, so only guards can leave out of order.
    for (auto later = std::next(chosen); later != m_held.end(); ++later) {
        if (!chosen->guard && later->grant->target->sharesKeyWith(*chosen->grant->target))
            chosen = later;
    }
    auto held = std::move(*chosen);
    m_held.erase(chosen);
    const auto* readSide = readSideOf(*held.grant->target);

    if (held.guard && uses(Feature::DroppedGuards, 70)) {
        m_world.history.giveUp(held.grant, "drops the guard of");
        held.guard.reset();
    } else if (uses(Feature::DroppedGuards, 20)) {
        m_process.spawn(unlock(std::move(held)));
    } else {
        co_await unlock(std::move(held));
    }
    if (readSide != nullptr && worldTime() < m_world.end && uses(Feature::WriteThenRead, 50))
        co_await acquire(readSide);
}

Task<> Contender::unlock(Held held)
{
    auto& history = m_world.history;
    const auto& lockable = m_process.lockable(*held.grant->target);
    const auto call = history.beginUnlock(held.grant, held.guard ? "unlock guard" : "unlock");
    auto unlocking = held.guard ? held.guard->unlock() : lockable.unlock(m_owner);
    const auto result = co_await unlocking;
    if (result)
        history.end(call, "unlocked");
    else
        history.end(call, result.error());
}

Task<> Contender::askIfHeld(const Target* target)
{
    auto& history = m_world.history;
    const auto call = history.begin({.holder = m_holder, .target = target, .what = "isHeld", .dueAt = worldTime()});
    const auto isHeld = co_await m_process.lockable(*target).isHeld(m_owner);
    if (isHeld)
        history.end(call, *isHeld ? "yes" : "no");
    else
        history.end(call, isHeld.error());
}

} // namespace lockscope::simulation
