#include "ui/load/FaultKinds.h"

#include "lockscope/load/scenario/ScenarioRules.h"

namespace lockscope::ui {

namespace {

constexpr Duration usualLinkDelay = 50ms;

} // namespace

QList<FaultOffer> faultOffers()
{
    using Kind = load::Fault::Kind;
    using Struck = load::TimelineMark::Kind;
    return {
        {Kind::Pause, Struck::Pause, Tr::tr("Pause"),
         Tr::tr("A holder’s process freezes, watchdog included, as under a debugger.")},
        {Kind::Crash, Struck::Crash, Tr::tr("Crash"), Tr::tr("A holder’s process dies, and releases nothing.")},
        {Kind::Forget, Struck::Forget, Tr::tr("Forget"),
         Tr::tr("A holder forgets to unlock, and its watchdog goes on.")},
        {Kind::Cut, Struck::LinkCut, Tr::tr("Cut link"), Tr::tr("A holder’s client loses its link, and works on.")},
        {Kind::Delay, Struck::LinkDelay, Tr::tr("Slow link"), Tr::tr("A holder’s link gains delay and jitter.")},
        {Kind::Stop, Struck::NodeStop, Tr::tr("Stop node"), Tr::tr("A node is killed.")},
        {Kind::Restart, Struck::NodeRestart, Tr::tr("Restart"), Tr::tr("A node is killed, and comes back empty.")},
        {Kind::Failover, Struck::ForcedFailover, Tr::tr("Fail over"),
         Tr::tr("A primary is killed, and a replica that lacks its last writes takes over.")},
    };
}

FaultOffer offerOf(load::Fault::Kind kind)
{
    const auto offers = faultOffers();
    return *std::ranges::find(offers, kind, &FaultOffer::kind);
}

load::Fault withKind(load::Fault fault, load::Fault::Kind kind)
{
    fault.kind = kind;
    if (!fault.takes(u"for"))
        fault.lasting.reset();
    if (!fault.takes(u"until"))
        fault.until.reset();
    if (!fault.takes(u"node"))
        fault.node.reset();
    if (!fault.takes(u"delay"))
        fault.delay = fault.jitter = std::nullopt;
    else if (!fault.delay && !fault.jitter)
        fault.delay = fault.jitter = usualLinkDelay;
    return fault;
}

Duration pastTheLeaseOf(const load::Group& group)
{
    const auto lease = group.lease && group.lease != load::endlessLease ? *group.lease : group.watchdog;
    return std::min<Duration>(lease * 3 / 2, load::limits::anyDuration);
}

QString groupTitle(const load::Scenario& scenario, size_t group)
{
    const auto& name = scenario.groups.at(group).name;
    return name.isEmpty() ? Tr::tr("Group %1").arg(group + 1) : name;
}

} // namespace lockscope::ui
