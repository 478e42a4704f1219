#include "lockscope/report/text/Fidelity.h"

#include "lockscope/base/text/Units.h"

namespace lockscope::report {

QStringList notComparedIn(const load::RunResult& result)
{
    using load::LockUse;
    const auto& scenario = result.scenario;
    QStringList features;
    const auto add = [&](bool applies, const QString& feature) {
        if (applies && !features.contains(feature))
            features << feature;
    };
    const auto isCompared = [&](const load::Fault& fault) {
        return fault.kind
            == (result.topology == load::SandboxTopology::RedLock ? load::Fault::Kind::Stop
                                                                  : load::Fault::Kind::Restart);
    };
    for (const auto& group : scenario.groups) {
        if (result.trace || group.profile != Profile::Redisson || !group.kind())
            continue;
        add(result.topology != load::SandboxTopology::Single && result.topology != load::SandboxTopology::RedLock,
            Tr::tr("this topology"));
        add(!std::ranges::all_of(scenario.faults, isCompared), Tr::tr("these faults"));
        add(scenario.rtt > 2ms, Tr::tr("round trips over 2 ms"));
        add(scenario.contenders() > 1200, Tr::tr("over 1,200 contenders"));
        add(scenario.redisson != load::RedissonSettings(), Tr::tr("changed client settings"));
        add(group.takesAny([](const LockUse& use) { return use.hold.mean() < 1ms; }), Tr::tr("holds under 1 ms"));
        add(group.takesAny([](const LockUse& use) { return use.kind() == LockKind::Spin; }), Tr::tr("spin locks"));
        add(group.takesAny([](const LockUse& use) { return use.kind() == LockKind::Fenced; }), Tr::tr("fenced locks"));
        add(group.takesAny([](const LockUse& use) {
            return use.lock >= load::Locking::Multi && (use.member != LockKind::Reentrant || use.lease);
        }),
            Tr::tr("members that are not plain locks"));
        add(group.reenter > 0, Tr::tr("re-entry"));
    }
    return features;
}

QString timerWarningOf(const load::RunResult& result)
{
    // The quickest wake-ups show the timer itself, and the rest a busy machine.
    const auto lateness = result.generatorLag.quantile(0.25);
    for (size_t index = 0; index < result.groups.size() && !result.trace; ++index) {
        const auto asked = result.scenario.groups[index].hold.mean();
        const auto held = result.groups[index].holds.mean();
        if (asked > 0s && lateness > asked / 5 && held > asked + asked / 5) {
            return Tr::tr("Timers were %1 late, too coarse for holds of %2, which took %3")
                .arg(formatDuration(lateness), formatDuration(asked), formatDuration(held));
        }
    }
    return {};
}

} // namespace lockscope::report
