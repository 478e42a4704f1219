#include "lockscope/inspect/LockTable.h"

#include "lockscope/inspect/LockReader.h"

namespace lockscope::inspect {

namespace {

bool isWorthFollowing(const TrackedLock& lock)
{
    constexpr auto afterlife = 5s;
    const auto& state = lock.state();
    if (const auto heldAt = lock.history.lastHeldAt())
        return lock.verdict != Verdict::Free || state.readAt - *heldAt < afterlife;
    // A queue that could be that of `a` or of `{a}` is listed once.
    return lock.verdict != Verdict::Free && !(state.name.startsWith('{') && twinOf(state.name));
}

} // namespace

LockTable::LockTable(VerdictRules rules)
    : m_rules(rules)
{
}

LockPointer LockTable::find(const QByteArray& name) const
{
    const auto found = m_locks.find(name);
    if (found != m_locks.end())
        return found->second;
    return m_focus && m_focus->name == name ? m_focus->lock : nullptr;
}

QByteArrayList LockTable::takeTurns(qsizetype count)
{
    QByteArrayList names;
    for (auto next = m_locks.upper_bound(m_lastTurn); names.size() < std::min(count, size()); ++next) {
        if (next == m_locks.end())
            next = m_locks.begin();
        names << next->first;
    }
    if (!names.isEmpty())
        m_lastTurn = names.back();
    return names;
}

void LockTable::record(const QByteArray& name, Result<LockState> look)
{
    const bool isFocus = m_focus && m_focus->name == name;
    if (!look) {
        if (concernsOneKey(look.error()))
            m_locks.erase(name);
        if (isFocus)
            m_focus = Focus{.name = name, .problem = look.error()};
        return;
    }

    const auto before = find(name);
    auto history = before ? before->history : LockHistory(*look);
    if (before)
        history.record(std::move(*look), m_steadySince,
                       isFocus ? LockHistory::detailedSamples : LockHistory::briefSamples);
    const auto verdict = judge(history, m_rules);
    const auto lock = std::make_shared<const TrackedLock>(std::move(history), verdict);

    if (isFocus)
        m_focus = Focus{.name = name, .lock = lock};
    if (isWorthFollowing(*lock))
        m_locks.insert_or_assign(name, lock);
    else
        m_locks.erase(name);
}

void LockTable::setFocus(const std::optional<QByteArray>& name)
{
    m_focus = name ? std::optional(Focus{.name = *name, .lock = find(*name)}) : std::nullopt;
}

std::vector<LockPointer> LockTable::listed() const
{
    std::vector<LockPointer> locks;
    locks.reserve(m_locks.size());
    for (const auto& [name, lock] : m_locks) {
        if (lock->verdict != Verdict::Free)
            locks.push_back(lock);
    }
    return locks;
}

} // namespace lockscope::inspect
