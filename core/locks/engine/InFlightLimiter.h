#pragma once

#include "lockscope/locks/engine/Batcher.h"

#include <list>

namespace lockscope::engine {

/// Lets many waiters that wake together through in groups, first come first served, at the pace at which the server
/// answers. A command under way takes about as much memory as its waiter does.
class InFlightLimiter {
public:
    InFlightLimiter(Scheduler& scheduler, const Batcher& batcher);

    /// Whether so much is under way, or waiting here, that a newcomer should wait too.
    [[nodiscard]] bool isFull() const;
    [[nodiscard]] Wait wait(TimePoint deadline, std::stop_token stop);
    void wakeAll();

private:
    void check();

    Scheduler& m_scheduler;
    const Batcher& m_batcher;
    /// An event notifies its waiters as it is destroyed.
    std::list<AsyncEvent> m_groups;
    int m_inLastGroup = 0;
    /// The next group goes when this many operations are settled. Later ones do not count, so none waits for ever.
    qsizetype m_awaited = 0;
    Timer m_nextCheck;
};

} // namespace lockscope::engine
