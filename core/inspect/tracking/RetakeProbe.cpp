#include "lockscope/inspect/tracking/RetakeProbe.h"

#include "lockscope/base/async/Wait.h"
#include "lockscope/inspect/reading/KeyProbe.h"

#include <QRandomGenerator>

#include <deque>

namespace lockscope::inspect {

RetakeProbe::Finding RetakeProbe::findingIn(const Result<redis::Reply>& reply)
{
    if (!reply)
        return Finding::Failed;
    if (!reply->isArray())
        return reply->integer == absentKeyTtl ? Finding::Missing : Finding::Held;
    const auto fields = fieldsOf((*reply)[1]);
    if (fields.isEmpty())
        return Finding::Missing;
    return fields.size() == 1 && fields.first().second.toLongLong() > 1 ? Finding::Reentered : Finding::Held;
}

RetakeProbe::RetakeProbe(redis::Client& client, Scope& scope, Handler onMissing)
    : m_client(client)
    , m_scope(scope)
    , m_onMissing(std::move(onMissing))
{
}

void RetakeProbe::examine(std::vector<LockPointer> suspects)
{
    constexpr int mostAtOnce = 3;
    using Entry = QHash<QByteArray, TimePoint>::iterator;
    m_dueAt.removeIf([](Entry entry) { return *entry <= now(); });
    m_vouched.removeIf([this](Entry entry) { return !m_dueAt.contains(entry.key()); });
    std::ranges::shuffle(suspects, *QRandomGenerator::global());
    for (const auto& lock : suspects) {
        if (m_underWay < mostAtOnce && !m_dueAt.contains(lock->state().name))
            m_scope.spawn(sample(lock->history));
    }
}

bool RetakeProbe::vouchesFor(const LockHistory& history, bool hearsUnlocks) const
{
    const auto& state = history.state();
    return m_vouched.value(state.name, never) == history.heldSince()
        || (hearsUnlocks && isHash(state.kind) && state.isHeld()
            && m_quickClients.contains(state.holders.first().client()));
}

Task<> RetakeProbe::sample(LockHistory suspect)
{
    constexpr int samples = 2000;
    const auto& state = suspect.state();
    const auto question =
        isHash(state.kind) ? redis::Command("HSCAN", state.name, 0) : redis::Command("PTTL", state.name);
    ++m_underWay;
    m_dueAt.insert(state.name, never);
    // On a distant server the questions must overlap to be a millisecond apart.
    std::deque<redis::FutureReply> asked;
    auto finding = Finding::Held;
    for (int sent = 0; finding == Finding::Held && !m_scope.isStopping() && (sent < samples || !asked.empty());
         ++sent) {
        if (sent < samples)
            asked.push_back(m_client.send(question));
        co_await sleepFor(m_client.scheduler(), m_client.scheduler().drawBetween(500us, 1500us));
        for (; finding == Finding::Held && !asked.empty() && asked.front().await_ready(); asked.pop_front())
            finding = findingIn(asked.front().await_resume());
    }

    if (finding == Finding::Missing) {
        m_onMissing(freeLock(state.name, now()));
    } else if (finding == Finding::Reentered) {
        m_reentered << state.name;
    } else if (finding == Finding::Held && suspect.mayBeRetaken()) {
        m_vouched.insert(state.name, suspect.heldSince());
        m_quickClients << state.holders.first().client();
    }
    --m_underWay;
    m_dueAt.insert(state.name, now() + (finding == Finding::Held && !suspect.mayBeRetaken() ? 500ms : 5s));
}

} // namespace lockscope::inspect
