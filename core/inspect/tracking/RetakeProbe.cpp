#include "lockscope/inspect/tracking/RetakeProbe.h"

#include "lockscope/inspect/reading/KeyProbe.h"

#include <QRandomGenerator>

#include <deque>

namespace lockscope::inspect {

RetakeProbe::ProbeResult RetakeProbe::resultIn(const Result<redis::Reply>& reply)
{
    if (!reply)
        return ProbeResult::Failed;
    if (!reply->isArray())
        return reply->integer == absentKeyTtl ? ProbeResult::Missing : ProbeResult::Held;
    const auto fields = fieldsOf((*reply)[1]);
    if (fields.isEmpty())
        return ProbeResult::Missing;
    return fields.size() == 1 && fields.first().second.toLongLong() > 1 ? ProbeResult::Reentered : ProbeResult::Held;
}

RetakeProbe::RetakeProbe(redis::Client& client, Scope& scope, MissingHandler onMissing)
    : m_client(client)
    , m_scope(scope)
    , m_onMissing(std::move(onMissing))
{
}

void RetakeProbe::examine(std::vector<LockPointer> locks)
{
    constexpr int mostAtOnce = 3;
    using Iterator = QHash<QByteArray, TimePoint>::iterator;
    m_dueAt.removeIf([](Iterator entry) { return *entry <= now(); });
    m_confirmed.removeIf([this](Iterator entry) { return !m_dueAt.contains(entry.key()); });
    std::ranges::shuffle(locks, *QRandomGenerator::global());
    for (const auto& lock : locks) {
        if (m_underWay < mostAtOnce && !m_dueAt.contains(lock->state().name))
            m_scope.spawn(probe(lock->history));
    }
}

bool RetakeProbe::confirmsRenewals(const LockHistory& history, bool receivesUnlocks) const
{
    const auto& state = history.state();
    return m_confirmed.value(state.name, never) == history.heldSince()
        || (receivesUnlocks && isHash(state.kind) && state.isHeld()
            && m_quickClients.contains(state.holders.first().client()));
}

Task<> RetakeProbe::probe(LockHistory history)
{
    constexpr int samples = 2000;
    const auto& state = history.state();
    const auto command =
        isHash(state.kind) ? redis::Command("HSCAN", state.name, 0) : redis::Command("PTTL", state.name);
    ++m_underWay;
    m_dueAt.insert(state.name, never);
    // On a distant server the commands must be pipelined to be a millisecond apart.
    std::deque<redis::FutureReply> asked;
    auto result = ProbeResult::Held;
    for (int sent = 0; result == ProbeResult::Held && !m_scope.isStopping() && (sent < samples || !asked.empty());
         ++sent) {
        if (sent < samples)
            asked.push_back(m_client.send(command));
        co_await sleepFor(m_client.scheduler(), m_client.scheduler().drawBetween(500us, 1500us));
        for (; result == ProbeResult::Held && !asked.empty() && asked.front().await_ready(); asked.pop_front())
            result = resultIn(asked.front().await_resume());
    }

    if (result == ProbeResult::Missing) {
        m_onMissing(freeLock(state.name, now()));
    } else if (result == ProbeResult::Reentered) {
        m_reentered << state.name;
    } else if (result == ProbeResult::Held && history.mayBeRetaken()) {
        m_confirmed.insert(state.name, history.heldSince());
        m_quickClients << state.holders.first().client();
    }
    --m_underWay;
    m_dueAt.insert(state.name, now() + (result == ProbeResult::Held && !history.mayBeRetaken() ? 500ms : 5s));
}

} // namespace lockscope::inspect
