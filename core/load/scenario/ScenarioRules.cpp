#include "lockscope/load/scenario/ScenarioRules.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/load/scenario/KeySpace.h"
#include "lockscope/load/scenario/ScenarioKeys.h"

namespace lockscope::load {

namespace {

/// Checks the values of one table.
class TableRules {
public:
    TableRules(std::vector<ScenarioProblem>& problems, QString path)
        : m_problems(problems)
        , m_path(std::move(path))
    {
    }

    void require(bool holds, const QString& key, const QString& message) const
    {
        if (!holds)
            m_problems.push_back({m_path + key, message});
    }

    [[nodiscard]] TableRules below(const QString& part) const { return {m_problems, m_path + part}; }

    /// Checks what each key says of its own value.
    void checkKeys(ScenarioTable auto table) const
    {
        for (const auto& key : format::ScenarioKeys(table)) {
            for (const auto& message : key.problems)
                require(false, key.name, message);
        }
    }

private:
    std::vector<ScenarioProblem>& m_problems;
    QString m_path;
};

void checkPool(const TableRules& rules, const LockUse& use)
{
    rules.require(!use.leastTake || (*use.leastTake >= 1 && *use.leastTake <= use.take), "take",
                  Tr::tr("The range of “take” must go upwards, from 1 or more."));
    rules.require(!use.key.isEmpty() && !use.key.contains('{') && !use.key.contains('}'), "key",
                  Tr::tr("“key” must be a name without braces."));
    if (!use.keys || *use.keys < 1)
        return;

    rules.require(use.keys == 1 || engine::KeySpace::endsInNumber(use.key), "key",
                  Tr::tr("“key” must end in a number, from which the other names count up, unless “keys” is 1."));
    rules.require(use.namesTaken() <= *use.keys, "take",
                  Tr::tr("“take” is %1, but “keys” gives only %2.").arg(use.take).arg(*use.keys));
    if (use.pick.shape == Pick::Shape::Zipf) {
        rules.require(use.pick.exponent >= 0 && use.pick.exponent <= 10, "pick",
                      Tr::tr("“zipf” must be from 0 to 10."));
    } else if (use.pick.shape == Pick::Shape::Hot) {
        rules.require(use.pick.hot >= 1 && use.pick.hot < *use.keys, "pick",
                      Tr::tr("“hot” must be at least 1, and less than “keys”."));
        rules.require(use.pick.share >= 0 && use.pick.share <= 1, "pick", Tr::tr("“share” must be from 0 to 1."));
    }
}

void checkPace(const TableRules& rules, const Group& group)
{
    rules.require(group.ramp.empty() || group.rate, "ramp", Tr::tr("“ramp” needs a “rate” to start from, such as 0."));
    rules.require(group.ramp.size() <= limits::ramps, "ramp",
                  Tr::tr("“ramp” may have up to %1 stretches.").arg(limits::ramps));
    for (const auto& [to, over] : group.ramp) {
        rules.require(to >= 0 && to <= limits::rate && over >= 0s && over <= limits::anyDuration, "ramp",
                      Tr::tr("In “ramp”, “to” must be from 0 to %1, and “over” at most %2.")
                          .arg(format::boundText(limits::rate), format::boundText(limits::anyDuration)));
    }
    rules.require(!group.every || !group.rate, "every", Tr::tr("A group has either “every” or “rate”."));
    rules.require(group.every || group.skew == Distribution(), "skew", Tr::tr("“skew” needs “every”."));
}

void checkIterations(const TableRules& rules, const Group& group, const Scenario& scenario)
{
    if (group.hasRecipe()) {
        const auto lock = nameOf(group.lock, lockingNames);
        rules.require(group.reenter == 0, "reenter", Tr::tr("A lock of the kind “%1” cannot be re-entered.").arg(lock));
        rules.require(group.lease != endlessLease, "lease",
                      Tr::tr("A lock of the kind “%1” cannot have this “lease”. One of the kind “setnx” never expires.")
                          .arg(lock));
    }
    if (group.follows.isEmpty())
        return;
    const auto leader = scenario.groupNamed(group.follows);
    rules.require(leader && &scenario.groups[*leader] < &group, "follows",
                  Tr::tr("“follows” must be the name of an earlier group."));
    rules.require(!group.rate && !group.every, "follows",
                  Tr::tr("A group with “rate” or “every” keeps its own time, so it has no “follows”."));
}

void checkFlow(const TableRules& rules, const Group& group)
{
    if (group.retry) {
        rules.require(group.retry->times >= 0 && group.retry->times <= limits::retries, "retry",
                      format::rangeMessage("times", 0, limits::retries));
        rules.require(group.takesAny([](const LockUse& use) { return use.wait.has_value(); }), "retry",
                      Tr::tr("“retry” follows a timeout, so it needs a “wait”."));
    }
    if (group.inner.empty())
        return;
    const auto canNest = [](const LockUse& use) { return use.lock <= Locking::Multi && use.lease != endlessLease; };
    const auto refusal = Tr::tr("Only Redisson’s single locks and MultiLocks can be nested, and only if they expire.");
    rules.require(canNest(group), "lock", refusal);
    rules.require(group.inner.size() <= limits::innerLocks, "lock",
                  Tr::tr("A group may have up to %1 inner locks.").arg(limits::innerLocks));
    for (size_t place = 0; const auto& use : group.inner) {
        const auto own = rules.below(itemPath("inner", place++));
        own.checkKeys(use);
        own.require(canNest(use), "lock", refusal);
        checkPool(own, use);
    }
}

/// A name that a flow holds already is entered again, which Redisson allows only in these cases.
void checkReentry(const TableRules& rules, const Group& group, size_t index, const engine::KeySpace& keys)
{
    for (size_t inner = 1; inner < group.depth(); ++inner) {
        for (size_t outer = 0; outer < inner; ++outer) {
            const auto offset = keys.firstOf(index, inner) - keys.firstOf(index, outer);
            const bool overlaps = offset < group.poolSize(outer) && -offset < group.poolSize(inner);
            const auto held = group.useAt(outer).kind();
            const auto wanted = group.useAt(inner).kind();
            rules.require(!overlaps || held == wanted || (held == LockKind::Write && wanted == LockKind::Read),
                          itemPath("inner", inner - 1) + "lock",
                          Tr::tr("This lock shares names with an outer one of another kind, so a contender would wait "
                                 "for itself. Give it another “key”."));
        }
    }
}

void checkGroup(const TableRules& rules, const Group& group, const Scenario& scenario)
{
    rules.checkKeys(group);
    rules.require(group.name.isEmpty() || &*std::ranges::find(scenario.groups, group.name, &Group::name) == &group,
                  "name", Tr::tr("An earlier group has this “name”."));
    rules.require(group.lock != Locking::RedLock || scenario.topology == SandboxTopology::RedLock, "lock",
                  Tr::tr("A RedLock needs five servers: set “topology” to redlock."));
    checkPool(rules, group);
    checkIterations(rules, group, scenario);

    checkPace(rules, group);
    checkFlow(rules, group);
    rules.below("thresholds.").checkKeys(group.thresholds);
}

void checkNode(const TableRules& rules, const Fault& fault, SandboxTopology topology)
{
    rules.require(fault.kind != Fault::Kind::Failover
                      || (topology != SandboxTopology::Single && topology != SandboxTopology::RedLock),
                  "kind", Tr::tr("A failover needs replicas: set “topology” to replicated, sentinel or cluster."));
    const int lastNode = primariesOf(topology) - 1;
    rules.require(!fault.node || (*fault.node >= 0 && *fault.node <= lastNode), "node",
                  format::rangeMessage("node", 0, lastNode));
}

void checkSteps(const TableRules& rules, const Fault& fault, const Scenario& scenario)
{
    if (fault.altersTheUnlock() && fault.after > IterationStep::Worked) {
        rules.require(false, "after",
                      Tr::tr("It is too late for a fault of the kind “%1” after “%2”.")
                          .arg(nameOf(fault.kind, faultNames), nameOf(*fault.after, stepNames)));
    }
    rules.require(!fault.until || fault.after, "until", Tr::tr("“until” needs “after”."));
    const auto group = scenario.groupOf(fault);
    rules.require(group.has_value(), "group", Tr::tr("“group” is not the name of any group."));
    const bool isInMultiLock =
        group && scenario.groups[*group].lock == Locking::Multi && fault.after == IterationStep::Set;
    rules.require(!isInMultiLock || fault.kind != Fault::Kind::Slow, "after",
                  Tr::tr("No work is done between the members of a MultiLock. Use a pause there."));
}

void checkFault(const TableRules& rules, const Fault& fault, const Scenario& scenario)
{
    for (auto copy = fault; const auto& key : format::ScenarioKeys(copy)) {
        rules.require(key.matters || key.spell().isEmpty(), key.name,
                      Tr::tr("A fault of the kind “%1” has no “%2”.").arg(nameOf(fault.kind, faultNames), key.name));
    }
    rules.checkKeys(fault);
    rules.require(fault.kind != Fault::Kind::Delay || fault.delay || fault.jitter, "kind",
                  Tr::tr("A fault of the kind “delay” needs “delay”, “jitter” or both."));
    checkSteps(rules, fault, scenario);
    if (fault.targetsNode())
        checkNode(rules, fault, scenario.topology);
}

Result<> asResult(const std::vector<ScenarioProblem>& problems)
{
    QStringList lines;
    for (const auto& problem : problems)
        lines << problem.message;
    if (lines.isEmpty())
        return {};
    return fail(ErrorCode::InvalidInput, lines.join('\n'));
}

/// Only for groups whose own values are in range.
void checkTotals(const TableRules& rules, const Scenario& scenario)
{
    qint64 clients = 0;
    qint64 contenders = 0;
    for (const auto& group : scenario.groups) {
        clients += group.clients;
        contenders += group.contenders();
    }
    const auto atMost = [&](const QString& key, qint64 total, int limit, const QString& sentence) {
        rules.require(total <= limit, key, sentence.arg(formatCount(total), formatCount(limit)));
    };
    atMost("clients", clients, limits::clients, Tr::tr("“clients” add up to %1, and the limit is %2."));
    atMost("threads", contenders, limits::contenders,
           Tr::tr("“threads” add up to %1 contenders, and the limit is %2."));
    if (contenders <= limits::contenders) {
        atMost("keys", engine::KeySpace(scenario, {}).size(), limits::keys,
               Tr::tr("“keys” add up to %1 names, and the limit is %2."));
    }
}

/// A run that asks for nothing would pass.
void checkForLoad(const TableRules& rules, const Scenario& scenario)
{
    const auto end = scenario.length();
    if (std::ranges::any_of(scenario.groups, [end](const Group& group) {
            return group.delay < end && (!group.rate || group.arrivalsBy(end) > 0);
        }))
        return;
    const auto* key = scenario.groups.front().delay < end ? "rate" : "delay";
    rules.require(
        false, key,
        Tr::tr("With this “%1”, no lock is asked for before the run ends, at %2.").arg(key, spellDuration(end)));
}

} // namespace

std::vector<ScenarioProblem> problemsOf(const Scenario& scenario)
{
    std::vector<ScenarioProblem> problems;
    const TableRules top(problems, {});
    top.checkKeys(scenario);
    top.require(!scenario.groups.empty() && scenario.groups.size() <= limits::groups, "group",
                Tr::tr("A scenario needs from 1 to %1 groups, each under a line [[group]].").arg(limits::groups));
    top.require(scenario.faults.size() <= limits::faults, "fault",
                Tr::tr("A scenario may have up to %1 faults.").arg(limits::faults));

    const auto item = [&](const char* list, size_t index) { return TableRules(problems, itemPath(list, index)); };
    for (size_t index = 0; const auto& group : scenario.groups)
        checkGroup(item("group", index++), group, scenario);
    if (problems.empty()) {
        checkTotals(item("group", scenario.groups.size() - 1), scenario);
        checkForLoad(item("group", 0), scenario);
    }
    if (problems.empty()) {
        const engine::KeySpace keys(scenario, {});
        for (size_t index = 0; index < scenario.groups.size(); ++index)
            checkReentry(item("group", index), scenario.groups[index], index, keys);
    }
    for (size_t index = 0; const auto& fault : scenario.faults) {
        const auto rules = item("fault", index++);
        rules.require(fault.at >= 0s && fault.at < scenario.length(), "at",
                      Tr::tr("“at” must be before the run ends, at %1.").arg(spellDuration(scenario.length())));
        checkFault(rules, fault, scenario);
    }

    TableRules(problems, "thresholds.").checkKeys(scenario.thresholds);
    top.below("redisson.").checkKeys(scenario.redisson);
    return problems;
}

QString itemPath(const char* list, size_t index)
{
    return QStringLiteral("%1[%2].").arg(list).arg(index);
}

Result<> validate(const Scenario& scenario)
{
    return asResult(problemsOf(scenario));
}

Result<> validate(const Fault& fault, const Scenario& scenario)
{
    std::vector<ScenarioProblem> problems;
    checkFault(TableRules(problems, {}), fault, scenario);
    return asResult(problems);
}

Result<> validateOffSandbox(const Scenario& scenario)
{
    if (scenario.topology == SandboxTopology::RedLock)
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("The redlock topology needs five servers, so it runs only on a sandbox."));
    if (std::ranges::any_of(scenario.groups, &Group::mayNeverExpire))
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("Locks that never expire can be taken only on a sandbox or a disposable server."));
    return {};
}

} // namespace lockscope::load
