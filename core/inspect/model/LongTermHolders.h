#pragma once

#include "lockscope/inspect/model/LockState.h"

namespace lockscope::inspect {

/// The holders of a shared lock that have been there at every look of a hold. Others come and go and keep the key's TTL
/// full, so one of these is judged by its own lease: the one that seems least alive.
class LongTermHolders {
public:
    LongTermHolders() = default;
    explicit LongTermHolders(QList<Holder> holders);

    /// Those that are left at a look `passed` later. After an unlock, one with a fresh lease may have left and come
    /// back.
    [[nodiscard]] LongTermHolders after(const LockState& next, Duration passed, bool followsUnlock) const;

    [[nodiscard]] bool isEmpty() const { return m_holders.isEmpty(); }
    [[nodiscard]] bool contains(const Holder& holder) const { return find(holder.field) != nullptr; }
    /// Null if there are none.
    [[nodiscard]] const Holder* judged() const { return find(m_judged); }
    /// How far a holder's own deadline has moved on since, if it surely has.
    [[nodiscard]] std::optional<Duration> stepOf(const Holder& later, Duration passed) const;

private:
    /// Far sooner than a watchdog would.
    [[nodiscard]] bool isRefreshedEarly(const Holder& later, Duration passed) const;
    [[nodiscard]] const Holder* find(const QByteArray& field) const;

    /// In the order of their fields.
    QList<Holder> m_holders;
    QByteArray m_judged;
};

} // namespace lockscope::inspect
