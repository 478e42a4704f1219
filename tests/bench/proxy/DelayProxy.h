#pragma once

#include "lockscope/base/Time.h"

#include <QtGlobal>

#include <atomic>
#include <thread>
#include <vector>

namespace lockscope::bench {

/// Passes connections on to loopback ports and adds a round trip, on a thread of its own. It shares nothing with the
/// `rtt` of a scenario, so that setting is put to the test too.
///
/// Requests wait for the whole delay and replies for none. To the clients that is the same as half each way, and it
/// takes half as many timers.
class DelayProxy {
public:
    explicit DelayProxy(Duration delay);
    ~DelayProxy();
    Q_DISABLE_COPY_MOVE(DelayProxy)

    /// Yields a new loopback port that leads to `target`.
    [[nodiscard]] quint16 forward(quint16 target);
    /// The extra hops and the timer's wake-up come on top of it.
    void setDelay(Duration delay) { m_delay = delay; }

private:
    std::atomic<Duration> m_delay;
    int m_poller;
    int m_stopEvent;
    std::vector<int> m_listeners;
    std::thread m_thread;
};

} // namespace lockscope::bench
