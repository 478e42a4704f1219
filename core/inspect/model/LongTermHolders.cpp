#include "lockscope/inspect/model/LongTermHolders.h"

namespace lockscope::inspect {

LongTermHolders::LongTermHolders(QList<Holder> holders)
    : m_holders(std::move(holders))
{
    const auto leaseOf = [](const Holder& one) { return one.lease > 0ms ? *one.lease : Milliseconds::max(); };
    if (!isEmpty())
        m_judged = std::ranges::min_element(std::as_const(m_holders), {}, leaseOf)->field;
}

LongTermHolders LongTermHolders::after(const LockState& next, Duration passed, bool followsUnlock) const
{
    QList<Holder> holders;
    std::ranges::set_intersection(next.holders, m_holders, std::back_inserter(holders), {}, &Holder::field,
                                  &Holder::field);
    // One whose lease has lapsed keeps nobody out once the others have left.
    const bool hasNewcomers = holders.size() < next.holders.size();
    holders.removeIf([&](const Holder& one) {
        return (hasNewcomers && one.hasLapsed()) || (followsUnlock && isRefreshedEarly(one, passed));
    });

    LongTermHolders left(holders.size() == next.holders.size() ? next.holders : holders);
    if (const auto* same = left.find(m_judged); same != nullptr && !isRefreshedEarly(*same, passed))
        left.m_judged = m_judged;
    return left;
}

std::optional<Duration> LongTermHolders::stepOf(const Holder& later, Duration passed) const
{
    // Leases are read a round trip after the look, whose time varies.
    constexpr Duration doubt = 80ms;
    const auto* earlier = find(later.field);
    if (earlier == nullptr || !earlier->lease || later.lease <= 0ms)
        return std::nullopt;
    const auto step = passed + toDuration(*later.lease - *earlier->lease);
    return step > doubt ? std::optional(step) : std::nullopt;
}

bool LongTermHolders::isRefreshedEarly(const Holder& later, Duration passed) const
{
    return stepOf(later, passed).value_or(Duration::max()) < toDuration(later.lease.value_or(0ms)) / 4;
}

const Holder* LongTermHolders::find(const QByteArray& field) const
{
    const auto found = std::ranges::lower_bound(m_holders, field, {}, &Holder::field);
    return found != m_holders.end() && found->field == field ? &*found : nullptr;
}

} // namespace lockscope::inspect
