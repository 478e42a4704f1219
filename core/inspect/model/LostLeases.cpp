#include "lockscope/inspect/model/LostLeases.h"

#include "lockscope/inspect/model/LockState.h"
#include "lockscope/inspect/model/Recent.h"

namespace lockscope::inspect {

void LostLeases::noteLoss(const QByteArray& owner, Milliseconds lease, TimePoint moment)
{
    constexpr qsizetype lossesKept = 8;
    m_lease = isEmpty() ? lease : std::max(m_lease, lease);
    appendKeeping(m_owners, owner, lossesKept);
    m_lastLossAt = moment;
}

void LostLeases::noteUnlock(const QByteArray& owner)
{
    m_owners.removeOne(owner);
}

void LostLeases::forgetOld(TimePoint moment)
{
    // The owner works on for a while before it takes the lock again, and then needs a whole lease to lose it.
    if (moment - m_lastLossAt > 20s + 2 * toDuration(m_lease))
        m_owners.clear();
}

QByteArray LostLeases::repeater() const
{
    const auto found = std::ranges::find_if(m_owners.crbegin(), m_owners.crend(),
                                            [this](const auto& owner) { return countOf(owner) > 1; });
    return found != m_owners.crend() ? *found : QByteArray();
}

} // namespace lockscope::inspect
