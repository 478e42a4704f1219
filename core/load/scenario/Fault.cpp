#include "lockscope/load/scenario/Fault.h"

namespace lockscope::load {

QList<FaultKindInfo> faultKinds()
{
    using FaultKind = Fault::Kind;
    using MarkKind = analysis::TimelineMark::Kind;
    return {
        {FaultKind::Pause, MarkKind::Pause, Tr::tr("Pause"),
         Tr::tr("A holder’s process freezes, watchdog included, as under a debugger.")},
        {FaultKind::Crash, MarkKind::Crash, Tr::tr("Crash"), Tr::tr("A holder’s process dies, and releases nothing.")},
        {FaultKind::Forget, MarkKind::Forget, Tr::tr("Forget"),
         Tr::tr("A holder forgets to unlock, and its watchdog goes on.")},
        {FaultKind::Cut, MarkKind::LinkCut, Tr::tr("Cut link"),
         Tr::tr("A holder’s client loses its link, and works on.")},
        {FaultKind::Delay, MarkKind::LinkDelay, Tr::tr("Slow link"), Tr::tr("A holder’s link gains delay and jitter.")},
        {FaultKind::Stop, MarkKind::NodeStop, Tr::tr("Stop node"), Tr::tr("A node is killed.")},
        {FaultKind::Restart, MarkKind::NodeRestart, Tr::tr("Restart"),
         Tr::tr("A node is killed, and comes back empty.")},
        {FaultKind::Failover, MarkKind::ForcedFailover, Tr::tr("Fail over"),
         Tr::tr("A primary is killed, and a replica that lacks its last writes takes over.")},
        {FaultKind::Slow, MarkKind::SlowWork, Tr::tr("Slow work"),
         Tr::tr("One holder takes longer, while the rest of its client runs on."), false},
        {FaultKind::Error, MarkKind::WorkError, Tr::tr("Exception"), Tr::tr("One holder’s work throws an exception."),
         false},
    };
}

FaultKindInfo infoOf(Fault::Kind kind)
{
    const auto kinds = faultKinds();
    return *std::ranges::find(kinds, kind, &FaultKindInfo::kind);
}

} // namespace lockscope::load
