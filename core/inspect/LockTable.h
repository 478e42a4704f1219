#pragma once

#include "lockscope/inspect/Snapshot.h"

#include <map>

namespace lockscope::inspect {

/// The locks that are being followed, with their histories and verdicts. It does no reading of its own.
class LockTable {
public:
    explicit LockTable(VerdictRules rules);

    /// Null if it is not followed. A lock is followed for a while after it goes, in case it is changing hands.
    [[nodiscard]] LockPointer find(const QByteArray& name) const;
    [[nodiscard]] qsizetype size() const { return std::ssize(m_locks); }
    /// Up to `count` names, going on from where the last call ended.
    [[nodiscard]] QByteArrayList takeTurns(qsizetype count);

    /// Takes in a look at a name, or its failure. A lock that is merely out of reach stays as it was.
    void record(const QByteArray& name, Result<LockState> look);
    /// We could not look for a while, up to now.
    void noteBreak() { m_steadySince = now(); }

    void setFocus(const std::optional<QByteArray>& name);
    [[nodiscard]] const std::optional<Focus>& focus() const { return m_focus; }

    [[nodiscard]] std::vector<LockPointer> listed() const;

private:
    VerdictRules m_rules;
    std::map<QByteArray, LockPointer> m_locks;
    std::optional<Focus> m_focus;
    QByteArray m_lastTurn;
    TimePoint m_steadySince;
};

} // namespace lockscope::inspect
