// A contender's turn with a hand-written recipe, or with no lock at all.

#include "lockscope/load/clients/SimulatedClient.h"

namespace lockscope::load::engine {

Task<> Contender::takeTurnByHand()
{
    const Errand errand{.who = id(), .slot = m_names.front(), .pass = std::bind_front(&Contender::pass, this)};
    m_askedAt = now();
    Result<bool> granted = true;
    bool hasWaited = false;
    if (m_client.m_recipe) {
        const auto& wait = m_client.m_group.wait;
        const auto deadline = wait ? deadlineAfter(*wait) : never;
        granted = co_await m_client.m_recipe->tryLock(&errand);
        while (granted == false && now() < deadline && !isOver()) {
            hasWaited = true;
            co_await m_client.m_recipe->awaitChance(errand.slot, deadline, m_client.m_life.get_token());
            if (!isOver())
                granted = co_await m_client.m_recipe->tryLock(&errand);
        }
    }

    if (granted != true) {
        const auto refusal = granted.map([](bool) { return std::optional<Lease>(); });
        co_await endTurn(&refusal);
        co_return;
    }
    if (endWait(LockEvent::Kind::Acquired, hasWaited))
        co_await work(nullptr);
    if (m_client.isDown() || unlocksFor(1) == 0)
        co_return;
    if (m_client.m_recipe)
        co_await unlockByHand(&errand);
    // With nothing left to unlock, this only passes the last step.
    co_await release(0);
}

Task<> Contender::unlockByHand(const Errand* errand)
{
    const auto unlocking = co_await m_client.m_recipe->unlock(errand);
    if (!unlocking) {
        noteFailure(unlocking.error());
        co_return;
    }
    if (unlocking->robbed)
        m_recorder.deletedLockOf(*unlocking->robbed);
    if (!unlocking->wasStillHeld)
        noteLostLease();
}

} // namespace lockscope::load::engine
