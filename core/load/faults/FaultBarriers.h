#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/load/analysis/Finding.h"
#include "lockscope/load/clients/KeySpace.h"

#include <mutex>
#include <span>

namespace lockscope::load::engine {

/// Ends when the cue is given, the deadline passes or a stop is requested. The cue may come from any thread.
Task<> awaitCue(Scheduler* scheduler, std::stop_token cue, TimePoint deadline, std::stop_token stop);

/// The faults that last until a rival has come to a step. That rival then waits for the victim to finish its turn, so
/// that the two interleave in the same way on any machine. Safe from any thread.
class FaultBarriers {
public:
    [[nodiscard]] bool isAny() const { return m_count.load(std::memory_order_relaxed) > 0; }

    /// Yields the cue that a rival has come.
    [[nodiscard]] std::stop_token open(const ContenderId& victim, std::span<const Slot> names, Step until);
    /// Ends the fault that waits for this, if one does, and yields the cue that its victim's turn is over.
    [[nodiscard]] std::optional<std::stop_token> meet(const ContenderId& rival, std::span<const Slot> names, Step step);
    /// Also for a fault that has ended with no rival, or that must not hold one up.
    void endTurnOf(const ContenderId& victim);

private:
    struct Interlude {
        ContenderId victim;
        std::vector<Slot> names;
        Step until;
        std::stop_source rivalHasCome;
        std::stop_source turnIsOver;
    };

    std::mutex m_mutex;
    std::list<Interlude> m_open;
    std::atomic<size_t> m_count = 0;
};

} // namespace lockscope::load::engine
