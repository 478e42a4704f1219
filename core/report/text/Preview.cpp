#include "lockscope/report/text/Preview.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/load/scenario/Ceilings.h"
#include "lockscope/report/text/Wording.h"

namespace lockscope::report {

namespace {

using load::Scenario;

constexpr double unbounded = std::numeric_limits<double>::infinity();

bool isOverloaded(const load::Group& group, const load::Ceilings& ceilings)
{
    // All but one of a scheduled job's nodes are meant to give up.
    return !(group.every && group.wait) && ceilings.offered > ceilings.lowest().value_or(unbounded);
}

/// The most tries a second that the scenario will make.
double busiestRateOf(const Scenario& scenario)
{
    double rate = 0;
    for (const auto& group : scenario.groups) {
        const auto ceilings = load::ceilingsOf(scenario, group);
        // A contender that gives up tries again, however busy the lock is.
        const auto ceiling =
            group.takesAny([](const auto& use) { return use.wait.has_value(); }) ? std::nullopt : ceilings.lowest();
        rate += ceilings.offered.value_or(ceiling.value_or(unbounded));
    }
    return rate;
}

QString loadSentence(int contenders, int clients, Duration length, double rate)
{
    const auto pace = std::isfinite(rate) ? Tr::tr("at up to %1").arg(formatRate(rate))
                                          : Tr::tr("as fast as the locks and the server allow");
    return Tr::tr("%1 in %2 will take locks for %3, %4.")
        .arg(counted(contenders, Tr::tr("One contender"), Tr::tr("%1 contenders")),
             counted(clients, Tr::tr("one client"), Tr::tr("%1 clients")), formatDuration(length), pace);
}

QString ceilingsOfGroup(const Scenario& scenario, const load::Group& group)
{
    const auto ceilings = load::ceilingsOf(scenario, group);
    QStringList parts;
    if (ceilings.threads) {
        parts << Tr::tr("%1 from threads (%2 ÷ %3)")
                     .arg(formatRate(*ceilings.threads), formatCount(group.contenders()),
                          formatDuration(ceilings.iteration));
    }
    if (ceilings.hottestKey) {
        const auto sum = Tr::tr("1 ÷ %1").arg(formatDuration(ceilings.occupancy));
        parts << Tr::tr("%1 on the hottest key (%2)")
                     .arg(formatRate(*ceilings.hottestKey),
                          ceilings.hottestShare < 1
                              ? Tr::tr("%1 ÷ its share of %2").arg(sum, formatShare(ceilings.hottestShare))
                              : sum);
    }
    if (parts.isEmpty())
        return Tr::tr("none but the server’s speed.");
    if (isOverloaded(group, ceilings))
        return Tr::tr("%1. It cannot carry the %2 asked for.")
            .arg(parts.join(Tr::tr(", ")), formatRate(*ceilings.offered));
    return Tr::tr("%1.").arg(parts.join(Tr::tr(", ")));
}

QString consentTo(const QString& load, const Scenario& scenario, const QString& server, const QByteArray& prefix)
{
    return QStringList{
        Tr::tr("%1 is not a sandbox, and its other users will feel this load.").arg(server), load,
        Tr::tr("Every lock’s name starts with “%1”, and every key expires even if this program is killed.")
            .arg(escaped(prefix)),
        Tr::tr("The run stops by itself if the server’s latency stays above %1 for %2.")
            .arg(formatDuration(scenario.stopLatency), formatDuration(scenario.stopAfter))}
        .join(u'\n');
}

} // namespace

QString describeLoad(const Scenario& scenario)
{
    return loadSentence(scenario.contenders(), scenario.clients(), scenario.length(), busiestRateOf(scenario));
}

QString describeLoad(const load::SweepPlan& plan)
{
    int contenders = 0;
    int clients = 0;
    Duration length{};
    double rate = 0;
    for (const auto& step : plan.steps) {
        contenders = std::max(contenders, step.scenario.contenders());
        clients = std::max(clients, step.scenario.clients());
        length += step.scenario.length();
        rate = std::max(rate, busiestRateOf(step.scenario));
    }
    if (plan.isSearch()) {
        return Tr::tr("The limit of %1 is sought from %2 to %3, in about a dozen runs and at most %4. In each, %5")
            .arg(plan.key, plan.steps[0].value, plan.steps[1].value, QString::number(load::mostSearchRuns),
                 loadSentence(contenders, clients,
                              std::max(plan.steps[0].scenario.length(), plan.steps[1].scenario.length()), rate));
    }
    return Tr::tr("%1 goes from %2 to %3 in %4 runs. %5")
        .arg(plan.key, plan.steps.front().value, plan.steps.back().value, QString::number(plan.steps.size()),
             loadSentence(contenders, clients, length, rate));
}

QString describeCeilings(const Scenario& scenario)
{
    if (scenario.groups.size() == 1)
        return Tr::tr("Ceilings: %1").arg(ceilingsOfGroup(scenario, scenario.groups.front()));
    QStringList lines;
    for (const auto& group : scenario.groups)
        lines << Tr::tr("Ceilings of %1 alone: %2")
                     .arg(groupName(scenario, lines.size()), ceilingsOfGroup(scenario, group));
    return lines.join(u'\n');
}

QString summaryOfCeilings(const Scenario& scenario)
{
    double most = 0;
    for (size_t index = 0; const auto& group : scenario.groups) {
        const auto ceilings = load::ceilingsOf(scenario, group);
        if (isOverloaded(group, ceilings)) {
            const auto sentence = ceilings.lowest() == ceilings.threads
                                    ? Tr::tr("Too few threads for %1: they allow %2.")
                                    : Tr::tr("The hottest key cannot carry %1: it allows %2.");
            const auto text = sentence.arg(formatRate(*ceilings.offered), formatRate(*ceilings.lowest()));
            return scenario.groups.size() > 1 ? Tr::tr("%1: %2").arg(groupName(scenario, index), text) : text;
        }
        most += ceilings.lowest().value_or(unbounded);
        ++index;
    }
    return std::isfinite(most) ? Tr::tr("Threads and keys allow at most %1.").arg(formatRate(most))
                               : Tr::tr("Only the server’s speed limits this load.");
}

bool exceedsCeilings(const Scenario& scenario)
{
    return std::ranges::any_of(
        scenario.groups, [&](const auto& group) { return isOverloaded(group, load::ceilingsOf(scenario, group)); });
}

QString consentText(const Scenario& scenario, const QString& server, const QByteArray& prefix)
{
    return consentTo(describeLoad(scenario), scenario, server, prefix);
}

QString consentText(const load::SweepPlan& plan, const QString& server, const QByteArray& prefix)
{
    return consentTo(describeLoad(plan), plan.steps.back().scenario, server, prefix);
}

} // namespace lockscope::report
