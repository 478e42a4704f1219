#include "lockscope/load/faults/ClientProcess.h"

namespace lockscope::load::engine {

ClientProcess::ClientProcess(const RunContext& context, Scheduler& realTime, std::function<void()> onEnd)
    : m_context(context)
    , m_onEnd(std::move(onEnd))
    , m_endOfPause(realTime, [this] { m_scheduler.thaw(); })
    , m_endOfLinkFault(realTime, [this] { updateLinks(); })
{
}

void ClientProcess::boot()
{
    m_restartAt.reset();
    m_life = {};
    m_links.clear();
}

void ClientProcess::attach(redis::Link& link)
{
    m_links.push_back(&link);
    updateLinks();
}

void ClientProcess::stop()
{
    endLife();
    m_linkFaults.clear();
    for (auto* timer : {&m_endOfPause, &m_endOfLinkFault})
        timer->setAt(TimePoint());
}

void ClientProcess::cutOff()
{
    m_isCutForGood = true;
    updateLinks();
}

void ClientProcess::inject(const Fault& fault)
{
    const auto until = fault.lasting ? now() + *fault.lasting : never;
    switch (fault.kind) {
    case Fault::Kind::Pause:
        m_scheduler.freeze();
        m_endOfPause.setAt(until);
        break;
    case Fault::Kind::Crash:
        m_restartAt = until;
        m_scheduler.thaw();
        endLife();
        break;
    case Fault::Kind::Cut:
    case Fault::Kind::Delay:
        std::erase_if(m_linkFaults, [&](const LinkFault& earlier) {
            return earlier.fault.kind == fault.kind && earlier.until <= until;
        });
        m_linkFaults.push_back({fault, until});
        break;
    default:
        Q_UNREACHABLE();
    }
    updateLinks();
}

void ClientProcess::endLife()
{
    m_life.request_stop();
    m_onEnd();
}

void ClientProcess::updateLinks()
{
    std::erase_if(m_linkFaults, [](const LinkFault& each) { return each.until <= now(); });
    bool isCut = m_isCutForGood || isDown();
    Fault slowness;
    auto nextEnd = never;
    for (const auto& [fault, until] : m_linkFaults) {
        if (fault.kind == Fault::Kind::Cut)
            isCut = true;
        else
            slowness = fault;
        nextEnd = std::min(nextEnd, until);
    }
    m_endOfLinkFault.setAt(nextEnd);

    for (auto* link : m_links) {
        link->setDelay(m_context.scenario.rtt + slowness.delay.value_or(0s));
        link->setJitter(slowness.jitter.value_or(0s));
        if (!isCut)
            link->restore();
        else if (!link->isCut())
            link->cut();
    }
}

} // namespace lockscope::load::engine
