#include "ui/load/FaultKinds.h"

#include "lockscope/load/ScenarioRules.h"

namespace lockscope::ui {

namespace {

constexpr Duration usualLinkDelay = 50ms;

} // namespace

QList<FaultOffer> faultOffers()
{
    using Kind = load::Fault::Kind;
    return {
        {Kind::Pause, Tr::tr("Pause"), Tr::tr("A holder’s process freezes, watchdog included, as under a debugger.")},
        {Kind::Crash, Tr::tr("Crash"), Tr::tr("A holder’s process dies, and releases nothing.")},
        {Kind::Forget, Tr::tr("Forget"), Tr::tr("A holder forgets to unlock, and its watchdog goes on.")},
        {Kind::Cut, Tr::tr("Cut link"), Tr::tr("A holder’s client loses its link, and works on.")},
        {Kind::Delay, Tr::tr("Slow link"), Tr::tr("A holder’s link gains delay and jitter.")},
        {Kind::Stop, Tr::tr("Stop node"), Tr::tr("A node is killed.")},
        {Kind::Restart, Tr::tr("Restart"), Tr::tr("A node is killed, and comes back empty.")},
        {Kind::Failover, Tr::tr("Fail over"),
         Tr::tr("A primary is killed, and a replica that lacks its last writes takes over.")},
    };
}

load::Fault withKind(load::Fault fault, load::Fault::Kind kind)
{
    fault.kind = kind;
    if (!fault.takes(u"for"))
        fault.lasting.reset();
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
