#include "lockscope/locks/engine/LeaseState.h"

#include <algorithm>

namespace lockscope::engine {

std::shared_ptr<LeaseState> LeaseState::join(const std::vector<Lease>& leases, size_t needed)
{
    std::vector<std::shared_ptr<LeaseState>> parts;
    parts.reserve(leases.size());
    for (const auto& lease : leases)
        parts.push_back(lease.m_state);
    return join(std::move(parts), needed);
}

std::shared_ptr<LeaseState> LeaseState::join(std::vector<std::shared_ptr<LeaseState>> parts, size_t needed)
{
    const auto hasEnded = [](const LeaseState& part) { return part.m_isReleased || part.m_lost.stop_requested(); };
    auto whole = std::make_shared<LeaseState>();
    whole->m_lost = {};
    whole->m_needed = static_cast<quint32>(needed);
    whole->m_parts = std::make_unique<Parts>(std::move(parts));

    // However often a holder re-enters, its members remember each combination once.
    for (const auto& known : whole->parts().front()->m_wholes) {
        if (*known->m_parts == *whole->m_parts && known->m_needed == needed)
            return known;
    }
    for (const auto& part : whole->parts()) {
        std::erase_if(part->m_wholes, [&](const auto& earlier) { return earlier->hasTooMany(hasEnded); });
        if (!hasEnded(*part))
            part->m_wholes.push_front(whole);
    }
    if (whole->hasTooMany(hasEnded))
        whole->m_lost.request_stop();
    return whole;
}

std::shared_ptr<LeaseState> LeaseState::lost()
{
    auto state = std::make_shared<LeaseState>();
    state->setEnd(LeaseClock::now());
    state->m_lost.request_stop();
    return state;
}

bool LeaseState::isPartOf(const Lease& lease) const
{
    return lease.m_state.get() == this
        || std::ranges::any_of(lease.m_state->parts(), [this](const auto& part) { return part.get() == this; });
}

TimePoint LeaseState::validUntil() const
{
    if (!m_parts)
        return LeaseClock::toSteady(m_end.load(std::memory_order_relaxed));
    std::vector<LeaseTime> ends;
    ends.reserve(parts().size());
    for (const auto& part : parts())
        ends.push_back(part->m_end.load(std::memory_order_relaxed));
    std::ranges::sort(ends, std::greater());
    return LeaseClock::toSteady(ends[m_needed - 1]);
}

bool LeaseState::isLost() const
{
    if (m_lost.stop_requested())
        return true;
    if (m_parts)
        return hasTooMany([](const LeaseState& part) { return part.isLost(); });
    // In this order, since a release first sets the flag and then the end.
    return m_end.load() <= LeaseClock::now() && !m_isReleased;
}

std::optional<Error> LeaseState::lossCause() const
{
    if (!isLost())
        return std::nullopt;
    for (const auto& part : parts()) {
        if (auto cause = part->lossCause())
            return cause;
    }
    if (m_lost.stop_requested() && m_cause)
        return *m_cause;
    return Error{ErrorCode::LeaseLost, Tr::tr("The lease ran out.")};
}

void LeaseState::setEnd(LeaseTime end)
{
    if (!m_lost.stop_possible())
        m_lost = {};
    m_end = end;
}

void LeaseState::markReleased()
{
    const auto moment = LeaseClock::now();
    // One that has run out stays lost.
    m_isReleased = m_end.load() > moment;
    setEnd(std::min(m_end.load(), moment));
}

void LeaseState::markLost(const Error& cause)
{
    if (m_lost.stop_requested())
        return;
    const auto wholes = std::exchange(m_wholes, {});
    setEnd(std::min(m_end.load(), LeaseClock::now()));
    m_cause = std::make_unique<Error>(cause);
    m_lost.request_stop();
    for (const auto& whole : wholes) {
        if (whole->hasTooMany([](const LeaseState& part) { return part.m_lost.stop_requested(); }))
            whole->m_lost.request_stop();
    }
}

std::span<const std::shared_ptr<LeaseState>> LeaseState::parts() const
{
    return m_parts ? std::span(*m_parts) : std::span<const std::shared_ptr<LeaseState>>();
}

bool LeaseState::hasTooMany(bool (*test)(const LeaseState&)) const
{
    const auto count = std::ranges::count_if(parts(), [test](const auto& part) { return test(*part); });
    return parts().size() - static_cast<size_t>(count) < m_needed;
}

} // namespace lockscope::engine
