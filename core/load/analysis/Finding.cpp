#include "lockscope/load/analysis/Finding.h"

#include "lockscope/load/scenario/Scenario.h"

namespace lockscope::load {

bool ContenderId::isIn(const Scenario& scenario) const
{
    return std::min({group, client, thread}) >= 0 && group < std::ssize(scenario.groups)
        && client < scenario.groups[group].clients && thread < scenario.groups[group].threads;
}

QList<Span> Turn::spans() const
{
    QList<Span> all;
    const auto add = [&](Span::Kind kind, Duration from, Duration to) {
        all.push_back({.kind = kind, .who = who, .from = from, .to = to, .busy = to - from});
    };
    add(Span::Kind::Waiting, asked, gathered.value_or(entered.value_or(ended)));
    if (gathered)
        add(Span::Kind::Gathering, *gathered, entered.value_or(ended));
    if (entered)
        add(shared ? Span::Kind::Reading : Span::Kind::Holding, *entered, ended);
    return all;
}

void sortByTime(std::vector<Finding>& findings)
{
    std::ranges::sort(findings, {}, [](const Finding& one) { return std::tie(one.at, one.kind, one.locks); });
}

} // namespace lockscope::load
