#pragma once

#include "lockscope/locks/engine/Room.h"

namespace lockscope::engine {

/// One owner's bid for a lock that it does not hold, or for several that one script can take: trying, waiting, and
/// leaving nothing behind. Every kind and both profiles go through this loop.
class Contest {
public:
    /// Runs one contest, and more if an outage ends one that was waiting.
    [[nodiscard]] static Task<Attempt> enter(Session& session, Owner owner, Members locks, Terms terms);

private:
    /// What a waiter with a seat sits out before its next try.
    enum class Pause : quint8 { UntilCalled, ToReact, ForCrowd, None };

    Contest(Session& session, Owner owner, const Members& locks, const Terms& terms, TimePoint deadline);

    /// Coroutines of their own, so that a waiter, of which there may be 100,000, keeps only a small frame.
    [[nodiscard]] Task<> tryOnce();
    [[nodiscard]] Task<> sitOutOutage();
    [[nodiscard]] Members members() const;
    [[nodiscard]] Hold& blocker() const { return *m_turns[m_blocker].hold(); }
    [[nodiscard]] bool hasOffer() const { return m_seat && m_seat->offer; }

    void joinLineIfThereIsOne();
    void sitDownIn(Room& room);
    void noteBusy(TimePoint askedAt, const Outcome& outcome);
    void noteMustRest();
    [[nodiscard]] bool mustPause() const;
    [[nodiscard]] Wait pause();
    [[nodiscard]] Task<> poll();
    /// Empty while it is to go on.
    [[nodiscard]] std::optional<Attempt> reasonToEnd() const;
    [[nodiscard]] Operation nextTry() const;

    void endWith(Attempt attempt) { m_ending = std::make_unique<Attempt>(std::move(attempt)); }
    [[nodiscard]] bool needsReplica() const;
    [[nodiscard]] Task<Result<>> awaitReplica(quint64 origin);
    [[nodiscard]] Attempt failWith(const Error& error);
    /// Keeps a grant, or gives it back if it came too late.
    [[nodiscard]] Attempt settle(const Result<>& replicated, TimePoint askedAt, const Outcome& grant);
    [[nodiscard]] Lease accept(TimePoint askedAt, const Outcome& outcome);
    [[nodiscard]] Task<> withdraw();
    void giveBackAll();

    Session& m_session;
    const Terms& m_terms;
    const TimePoint m_deadline;
    std::vector<Turn> m_turns;
    Hold::Level m_level;

    std::optional<Seat> m_seat;
    /// The member that was busy last.
    quint32 m_blocker = 0;
    std::chrono::duration<int, std::milli> m_spinPause{};
    int m_failures = 0;
    bool m_waited = false;
    bool m_mustRest = false;
    Pause m_nextPause = Pause::None;
    /// Null while it is to go on.
    std::unique_ptr<Attempt> m_ending;
};

} // namespace lockscope::engine
