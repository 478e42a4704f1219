#include "lockscope/inspect/watching/RetakeProbe.h"

#include "lockscope/base/Wait.h"
#include "lockscope/inspect/reading/KeyProbe.h"

#include <deque>

namespace lockscope::inspect {

RetakeProbe::RetakeProbe(redis::Client& client, Scope& scope, Handler onMissing)
    : m_client(client)
    , m_scope(scope)
    , m_onMissing(std::move(onMissing))
{
}

void RetakeProbe::start(const LockHistory& suspect)
{
    const auto& state = suspect.state();
    m_readyAt = never;
    m_scope.spawn(sample(state.name, state.holders.first().client(), suspect.heldSince()));
}

bool RetakeProbe::vouchesFor(const LockHistory& history, bool hearsUnlocks) const
{
    const auto& state = history.state();
    return m_lastVouchedHold == std::pair(state.name, history.heldSince())
        || (hearsUnlocks && isHash(state.kind) && state.isHeld()
            && m_quickClients.contains(state.holders.first().client()));
}

Task<> RetakeProbe::sample(QByteArray name, QByteArray client, TimePoint heldSince)
{
    constexpr int samples = 2000;
    // On a distant server the questions must overlap to be a millisecond apart.
    constexpr Duration longestRoundTrip = 300ms;
    const auto startedAt = now();
    std::deque<std::pair<TimePoint, Task<Result<redis::Reply>>>> asked;
    KeyProbe probe(m_client);
    Result<bool> exists = true;
    for (int sent = 0; (sent < samples && exists == true && !m_scope.isStopping()) || !asked.empty(); ++sent) {
        const bool goesOn = sent < samples && exists == true && !m_scope.isStopping();
        if (goesOn) {
            asked.emplace_back(now(), probe.askIfAllowed(name, redis::Command("PTTL", name)));
            co_await sleepFor(m_client.clock(), m_client.clock().drawBetween(500us, 1500us));
        }
        while (!asked.empty()
               && (!goesOn || asked.front().second.isReady() || now() - asked.front().first > longestRoundTrip)) {
            const auto ttl = co_await asked.front().second;
            asked.pop_front();
            if (exists == true)
                exists = ttl.map([](const redis::Reply& reply) { return reply.integer != absentKeyTtl; });
        }
    }

    if (exists == false) {
        m_onMissing(freeLock(name, now()));
    } else if (exists) {
        m_lastVouchedHold = {name, heldSince};
        m_quickClients << client;
    }
    m_readyAt = now() + std::clamp<Duration>(now() - startedAt, 250ms, 1s);
}

} // namespace lockscope::inspect
