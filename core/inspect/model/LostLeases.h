#pragma once

#include "lockscope/base/Time.h"

#include <QByteArrayList>

namespace lockscope::inspect {

/// The owners whose leases on one lock have lately run out under them.
class LostLeases {
public:
    void noteLoss(const QByteArray& owner, Milliseconds lease, TimePoint moment);
    /// A hold that ended in good time makes up for one loss.
    void noteUnlock(const QByteArray& owner);
    void forgetOld(TimePoint moment);

    [[nodiscard]] bool isEmpty() const { return m_owners.isEmpty(); }
    /// The latest owner that has lost more than one, or nothing.
    [[nodiscard]] QByteArray repeater() const;
    [[nodiscard]] qsizetype countOf(const QByteArray& owner) const { return m_owners.count(owner); }
    /// The longest of those that were lost.
    [[nodiscard]] Milliseconds lease() const { return isEmpty() ? 0ms : m_lease; }

private:
    /// One entry for each loss, oldest first.
    QByteArrayList m_owners;
    Milliseconds m_lease{};
    TimePoint m_lastLossAt;
};

} // namespace lockscope::inspect
