#include "lockscope/lessons/recorder/RunLog.h"

#include <set>

namespace lockscope::lessons::recorder {

namespace {

struct ClientActivity {
    ActivitySpan::Kind kind;
    QString label;
    std::optional<qint64> token;
};

/// What the client does from each time on, ignoring faults.
using ActivityChanges = std::map<Duration, std::optional<ClientActivity>>;

ActivityChanges activitiesOf(const RunLog& log, int client)
{
    ActivityChanges activities{{0s, std::nullopt}};
    for (const auto& event : log.events) {
        if (event.client != client)
            continue;
        switch (event.kind) {
        case LoggedEvent::Kind::Asked:
        case LoggedEvent::Kind::RolledBack:
            activities[event.time] = {ActivitySpan::Kind::Waiting, Tr::tr("waits")};
            if (event.depth > 0)
                activities[event.time] = {ActivitySpan::Kind::Gathering,
                                          Tr::tr("wants %1").arg(log.lockAt(event.lockId))};
            break;
        case LoggedEvent::Kind::Gathered:
            activities[event.time] = {ActivitySpan::Kind::Gathering, Tr::tr("wants %1").arg(log.lockAt(event.wanted))};
            break;
        case LoggedEvent::Kind::Entered:
            activities[event.time] = {ActivitySpan::Kind::Working, Tr::tr("works"), event.token};
            break;
        case LoggedEvent::Kind::StockRead:
            activities.rbegin()->second->label = Tr::tr("read %1").arg(event.count);
            break;
        case LoggedEvent::Kind::Left:
            activities[event.time].reset();
            if (event.ending == analysis::AttemptEnd::Released)
                activities[event.time] = {ActivitySpan::Kind::Releasing, Tr::tr("unlocks")};
            break;
        case LoggedEvent::Kind::TimedOut:
        case LoggedEvent::Kind::Failed:
        case LoggedEvent::Kind::DiedWaiting:
        case LoggedEvent::Kind::Released:
            activities[event.time].reset();
            break;
        default:
            break;
        }
    }
    return activities;
}

std::optional<ClientActivity> withFaults(std::optional<ClientActivity> activity, const RunLog& log, int client,
                                         Duration time)
{
    const auto& self = log.contenders[client];
    for (const auto& mark : log.result.marks) {
        if (!mark.who || !mark.who->sharesClientWith(self) || time < mark.at || time >= mark.until.value_or(mark.at))
            continue;
        if (mark.kind == analysis::TimelineMark::Kind::Crash)
            return ClientActivity{ActivitySpan::Kind::Crashed, Tr::tr("crashed")};
        if (mark.kind == analysis::TimelineMark::Kind::Pause)
            return ClientActivity{ActivitySpan::Kind::Paused, Tr::tr("paused"),
                                  activity ? activity->token : std::nullopt};
        if (mark.kind == analysis::TimelineMark::Kind::SlowWork && mark.who == self && activity)
            activity->label = Tr::tr("slow");
    }
    return activity;
}

QList<ActivitySpan> spansOf(const RunLog& log, int client)
{
    const auto activities = activitiesOf(log, client);
    std::set<Duration> edges{log.end};
    for (const auto& [time, activity] : activities)
        edges.insert(time);
    for (const auto& mark : log.result.marks)
        edges.insert({std::min(mark.at, log.end), std::min(mark.until.value_or(0s), log.end)});

    QList<ActivitySpan> spans;
    for (auto from = edges.begin(), to = std::next(from); to != edges.end(); from = to++) {
        const auto activity = withFaults(std::prev(activities.upper_bound(*from))->second, log, client, *from);
        if (!activity)
            continue;
        const auto label =
            activity->token ? Tr::tr("token %1 · %2").arg(*activity->token).arg(activity->label) : activity->label;
        if (!spans.isEmpty() && spans.last().to == *from && spans.last().label == label)
            spans.last().to = *to;
        else
            spans.push_back({activity->kind, *from, *to, label});
    }
    return spans;
}

/// The tag of the recipe's line that an event moves its client to. An empty one is on no line.
std::optional<QString> tagAfter(const LoggedEvent& event, const RunLog& log)
{
    switch (event.kind) {
    case LoggedEvent::Kind::Asked:
        return event.depth == 0 ? "ask" : "inner";
    case LoggedEvent::Kind::Entered:
        if (!log.isInnermost(event))
            return "outer";
        return log.result.scenario.stock ? "read" : "work";
    case LoggedEvent::Kind::StockRead:
        return event.count > 0 ? "work" : "read";
    case LoggedEvent::Kind::Sold:
    case LoggedEvent::Kind::WriteRefused:
        return "write";
    case LoggedEvent::Kind::Left:
        return event.ending == analysis::AttemptEnd::Forgot ? std::optional(QString()) : std::nullopt;
    case LoggedEvent::Kind::TimedOut:
    case LoggedEvent::Kind::Failed:
    case LoggedEvent::Kind::Released:
        return QString();
    default:
        return std::nullopt;
    }
}

QList<RecordedClient::Position> positionsOf(const RunLog& log, int client, const JavaRecipe& recipe)
{
    std::map<Duration, QString> tags;
    for (const auto& event : log.events) {
        if (const auto tag = tagAfter(event, log); tag && event.client == client)
            tags[event.time] = *tag;
    }
    for (const auto& command : log.commands) {
        if (command.client != client)
            continue;
        // One script both raises and lowers the hold count.
        auto tag = command.verb;
        if (tag == "recount")
            tag = log.isInside(client, command.time) ? "again" : "unlock";
        if (recipe.lineOfTag.contains(tag))
            tags[command.time] = tag;
    }

    QList<RecordedClient::Position> positions;
    for (const auto& [time, tag] : tags) {
        const auto line = recipe.lineOfTag.contains(tag) ? std::optional(recipe.lineOfTag[tag]) : std::nullopt;
        if (positions.isEmpty() || positions.last().line != line)
            positions.push_back({time, line});
    }
    return positions;
}

} // namespace

QList<RecordedClient> clientsOf(const RunLog& log, const JavaRecipe& recipe)
{
    QList<RecordedClient> clients;
    for (int client = 0; client < log.names.size(); ++client)
        clients.push_back({log.names[client], spansOf(log, client), positionsOf(log, client, recipe)});
    return clients;
}

QList<HoldOverlap> overlapsOf(const RunLog& log)
{
    // Clients with nested locks may each be inside another.
    if (!log.result.scenario.groups.front().inner.empty())
        return {};
    QList<HoldOverlap> overlaps;
    std::set<int> inside;
    for (const auto& event : log.events) {
        if (event.kind == LoggedEvent::Kind::Entered) {
            for (const int first : inside)
                overlaps.push_back({event.time, log.end, first, event.client});
            inside.insert(event.client);
        } else if (event.kind == LoggedEvent::Kind::Left) {
            inside.erase(event.client);
            for (auto& overlap : overlaps) {
                if (overlap.first == event.client || overlap.second == event.client)
                    overlap.to = std::min(overlap.to, event.time);
            }
        }
    }
    return overlaps;
}

} // namespace lockscope::lessons::recorder
