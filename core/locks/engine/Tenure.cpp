#include "lockscope/locks/engine/Tenure.h"

#include <algorithm>

namespace lockscope::engine {

Lease Tenure::join(const std::vector<Lease>& leases, size_t needed, bool waited)
{
    auto whole = std::make_shared<Tenure>();
    whole->m_lost = {};
    whole->m_needed = static_cast<quint32>(needed);
    whole->m_parts.reserve(leases.size());
    std::optional<qint64> token;
    for (const auto& lease : leases) {
        whole->m_parts.push_back(lease.m_tenure);
        token = token ? token : lease.token();
    }

    // However often a holder re-enters, its members remember each combination once.
    for (const auto& known : whole->m_parts.front()->m_wholes) {
        if (known->m_parts == whole->m_parts && known->m_needed == needed)
            return {known, token, waited};
    }
    for (const auto& part : whole->m_parts) {
        std::erase_if(part->m_wholes, [](const auto& earlier) { return earlier->isBroken(); });
        if (!part->m_ended)
            part->m_wholes.push_back(whole);
    }
    if (whole->isBroken())
        whole->m_lost.request_stop();
    return {std::move(whole), token, waited};
}

std::shared_ptr<Tenure> Tenure::none()
{
    auto over = std::make_shared<Tenure>();
    over->endByLoss();
    return over;
}

bool Tenure::isPartOf(const Lease& lease) const
{
    return lease.m_tenure.get() == this
        || std::ranges::any_of(lease.m_tenure->m_parts, [this](const auto& part) { return part.get() == this; });
}

TimePoint Tenure::validUntil() const
{
    if (m_parts.empty())
        return m_validUntil.load(std::memory_order_relaxed);
    std::vector<TimePoint> ends;
    ends.reserve(m_parts.size());
    for (const auto& part : m_parts)
        ends.push_back(part->m_validUntil.load(std::memory_order_relaxed));
    std::ranges::sort(ends, std::greater());
    return ends[m_needed - 1];
}

void Tenure::setValidUntil(TimePoint moment)
{
    if (!m_lost.stop_possible())
        m_lost = {};
    m_validUntil.store(moment, std::memory_order_relaxed);
}

void Tenure::endByRelease()
{
    m_ended = true;
    setValidUntil(std::min(validUntil(), now()));
    m_wholes.clear();
}

void Tenure::endByLoss()
{
    const auto wholes = m_wholes;
    endByRelease();
    m_lost.request_stop();
    for (const auto& whole : wholes) {
        if (whole->isBroken())
            whole->m_lost.request_stop();
    }
}

bool Tenure::isBroken() const
{
    return std::cmp_less(std::ranges::count(m_parts, false, &Tenure::m_ended), m_needed);
}

} // namespace lockscope::engine
