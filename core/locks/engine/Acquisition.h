#pragma once

#include "lockscope/locks/engine/Batcher.h"
#include "lockscope/locks/engine/WaitQueue.h"

namespace lockscope::engine {

/// One owner's attempt at a lock that it does not hold, or at several that one script can take: trying, waiting, and
/// leaving nothing behind. Every kind and both profiles go through this loop.
class Acquisition {
public:
    /// Runs one, and more if an outage ends one that was waiting. Of several locks, the fenced ones come first.
    [[nodiscard]] static Task<Attempt> run(ClientContext& context, Members locks, Request request);

    [[nodiscard]] bool canTakeOver() const;
    /// Sends the hand-over as this waiter's next try. Both it and the caller get the outcome.
    [[nodiscard]] Task<Result<Outcome>> takeOverFrom(std::shared_ptr<Hold> holder);

private:
    struct Try {
        LeaseTime askedAt;
        FutureOutcome outcome;
    };

    Acquisition(ClientContext& context, const Members& locks, const Request& request, bool hasWaited);

    /// The member that was busy last.
    [[nodiscard]] Hold& blocker() const { return *m_slots[m_blocker].hold(); }
    [[nodiscard]] Members members() const;
    [[nodiscard]] bool isCancelled() const;

    void queueBehindLocalWaiters();
    void join(WaitQueue& queue);
    [[nodiscard]] bool mustPause() const;

    /// Among the lock's waiters, or for its turn to subscribe.
    [[nodiscard]] bool mustSleep() const;
    [[nodiscard]] Wait sleep();

    // Coroutines of their own, so that a waiter, of which there may be 100,000, keeps only a small frame.
    [[nodiscard]] Task<> pause();
    [[nodiscard]] Task<> awaitSubscription();
    [[nodiscard]] Task<> tryOnce();
    [[nodiscard]] Task<> withdraw();
    [[nodiscard]] Task<> sitOutOutage();

    /// Empty while it is to go on.
    [[nodiscard]] std::optional<Attempt> reasonToEnd() const;
    [[nodiscard]] Try send();
    void noteBusy(LeaseTime askedAt, const Outcome& outcome);
    [[nodiscard]] Attempt failWith(const Error& error);
    /// Keeps a grant, or gives it back.
    [[nodiscard]] Attempt settle(LeaseTime askedAt, const Outcome& grant);
    [[nodiscard]] Lease leaseOf(const Outcome& grant) const;

    ClientContext& m_context;
    const Request& m_request;
    std::vector<CommandSlot> m_slots;
    std::optional<Waiter> m_waiter;
    /// Null unless it waits for room to subscribe.
    std::unique_ptr<SubscriptionStripes::Turn> m_turn;
    /// Null unless a holder has sent a try for it.
    std::unique_ptr<Try> m_handOver;
    /// Null while it is to go on.
    std::unique_ptr<Attempt> m_result;
    quint32 m_blocker = 0;
    std::chrono::duration<int, std::milli> m_backOff{};
    int m_refusals = 0;
    quint8 m_retries = 0;
    bool m_hasWaited;
    bool m_mustWait = false;
};

} // namespace lockscope::engine
