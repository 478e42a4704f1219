#pragma once

#include "lockscope/load/context/RunContext.h"
#include "lockscope/redis/Client.h"

namespace lockscope::load::engine {

/// Whether a simulated client is running, paused or crashed, and the state of its links. It carries out the faults that
/// affect a whole client.
class ClientProcess {
public:
    /// `realTime` is never paused. `onEnd` is called after each crash and stop.
    ClientProcess(const RunContext& context, Scheduler& realTime, std::function<void()> onEnd);
    Q_DISABLE_COPY_MOVE(ClientProcess)

    /// Starts a new life, with no links.
    void boot();
    /// The link must last until the next boot().
    void attach(redis::Link& link);
    /// A pause, a crash, a cut or a delay.
    void inject(const Fault& fault);
    void endPause() { m_endOfPause.setAt(TimePoint()); }
    /// Ends its life, and any pause or link fault.
    void stop();
    /// Cuts its links for good.
    void cutOff();

    /// Frozen during a pause.
    [[nodiscard]] Scheduler& scheduler() { return m_scheduler; }
    /// Stopped by a crash, or at the end of the run.
    [[nodiscard]] std::stop_token life() const { return m_life.get_token(); }
    [[nodiscard]] bool isEnding() const { return m_life.stop_requested() || now() >= m_context.end(); }
    [[nodiscard]] bool isDown() const { return m_restartAt.has_value(); }
    [[nodiscard]] TimePoint restartAt() const { return m_restartAt.value_or(never); }
    [[nodiscard]] bool isHeldUp() const { return m_scheduler.isFrozen() || !m_linkFaults.empty(); }

private:
    /// A cut or a delay.
    struct LinkFault {
        Fault fault;
        TimePoint until;
    };

    void endLife();
    void updateLinks();

    const RunContext& m_context;
    std::function<void()> m_onEnd;
    Scheduler m_scheduler;
    Timer m_endOfPause;
    Timer m_endOfLinkFault;
    std::vector<redis::Link*> m_links;
    /// In the order in which they began. Of several delays, the last is in force.
    std::vector<LinkFault> m_linkFaults;
    bool m_isCutForGood = false;
    /// Set while it is down after a crash.
    std::optional<TimePoint> m_restartAt;
    std::stop_source m_life;
};

} // namespace lockscope::load::engine
