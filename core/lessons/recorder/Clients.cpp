#include "lockscope/lessons/recorder/Parts.h"

#include <set>

namespace lockscope::lessons::recorder {

namespace {

using SpanKind = RecordedClient::Span::Kind;

struct Activity {
    SpanKind kind;
    QString label;
};

/// What the client does from each time on, faults aside.
using Activities = std::map<Duration, std::optional<Activity>>;

Activities activitiesOf(const Evidence& evidence, int client)
{
    Activities activities{{0s, std::nullopt}};
    for (const auto& deed : evidence.deeds) {
        if (deed.client != client)
            continue;
        switch (deed.kind) {
        case LoggedEvent::Kind::Asked:
        case LoggedEvent::Kind::RolledBack:
            activities[deed.time] = {SpanKind::Waiting, Tr::tr("waits")};
            break;
        case LoggedEvent::Kind::Gathered:
            activities[deed.time] = {SpanKind::Gathering, Tr::tr("wants %1").arg(evidence.lockAt(deed.wanted))};
            break;
        case LoggedEvent::Kind::Entered:
            activities[deed.time] = {SpanKind::Working, Tr::tr("works")};
            break;
        case LoggedEvent::Kind::StockRead:
            activities.rbegin()->second = {SpanKind::Working, Tr::tr("read %1").arg(deed.count)};
            break;
        case LoggedEvent::Kind::Left:
            activities[deed.time].reset();
            if (deed.ending == load::Ending::Released)
                activities[deed.time] = {SpanKind::Releasing, Tr::tr("unlocks")};
            break;
        case LoggedEvent::Kind::TimedOut:
        case LoggedEvent::Kind::Failed:
        case LoggedEvent::Kind::DiedWaiting:
        case LoggedEvent::Kind::Released:
            activities[deed.time].reset();
            break;
        default:
            break;
        }
    }
    return activities;
}

std::optional<Activity> underFaults(std::optional<Activity> activity, const Evidence& evidence, int client,
                                    Duration time)
{
    const auto& self = evidence.contenders[client];
    for (const auto& mark : evidence.result.marks) {
        if (!mark.who || !mark.who->sharesClientWith(self) || time < mark.at || time >= mark.until.value_or(mark.at))
            continue;
        if (mark.kind == load::TimelineMark::Kind::Crash)
            return Activity{SpanKind::Crashed, Tr::tr("crashed")};
        if (mark.kind == load::TimelineMark::Kind::Pause)
            return Activity{SpanKind::Paused, Tr::tr("paused")};
        if (mark.kind == load::TimelineMark::Kind::SlowWork && mark.who == self && activity)
            activity->label = Tr::tr("slow");
    }
    return activity;
}

QList<RecordedClient::Span> spansOf(const Evidence& evidence, int client)
{
    const auto activities = activitiesOf(evidence, client);
    std::set<Duration> edges{evidence.end};
    for (const auto& [time, activity] : activities)
        edges.insert(time);
    for (const auto& mark : evidence.result.marks)
        edges.insert({std::min(mark.at, evidence.end), std::min(mark.until.value_or(0s), evidence.end)});

    QList<RecordedClient::Span> spans;
    for (auto from = edges.begin(), to = std::next(from); to != edges.end(); from = to++) {
        const auto activity = underFaults(std::prev(activities.upper_bound(*from))->second, evidence, client, *from);
        if (!activity)
            continue;
        if (!spans.isEmpty() && spans.last().to == *from && spans.last().label == activity->label)
            spans.last().to = *to;
        else
            spans.push_back({activity->kind, *from, *to, activity->label});
    }
    return spans;
}

/// The tag of the recipe's line that a deed moves its client to. An empty one is on no line.
std::optional<QString> tagAfter(const LoggedEvent& deed, bool hasStock)
{
    switch (deed.kind) {
    case LoggedEvent::Kind::Asked:
        return "ask";
    case LoggedEvent::Kind::Entered:
        return hasStock ? "read" : "work";
    case LoggedEvent::Kind::StockRead:
        return deed.count > 0 ? "work" : "read";
    case LoggedEvent::Kind::Sold:
    case LoggedEvent::Kind::WriteRefused:
        return "write";
    case LoggedEvent::Kind::Left:
        return deed.ending == load::Ending::Forgot ? std::optional(QString()) : std::nullopt;
    case LoggedEvent::Kind::TimedOut:
    case LoggedEvent::Kind::Failed:
    case LoggedEvent::Kind::Released:
        return QString();
    default:
        return std::nullopt;
    }
}

QList<RecordedClient::Position> positionsOf(const Evidence& evidence, int client, const JavaRecipe& recipe)
{
    std::map<Duration, QString> tags;
    for (const auto& deed : evidence.deeds) {
        if (const auto tag = tagAfter(deed, evidence.result.scenario.stock.has_value()); tag && deed.client == client)
            tags[deed.time] = *tag;
    }
    for (const auto& message : evidence.messages) {
        if (message.client != client)
            continue;
        // One script both raises and lowers the hold count.
        auto tag = message.verb;
        if (tag == "recount")
            tag = evidence.isInside(client, message.time) ? "again" : "unlock";
        if (recipe.places.contains(tag))
            tags[message.time] = tag;
    }

    QList<RecordedClient::Position> positions;
    for (const auto& [time, tag] : tags) {
        const auto line = recipe.places.contains(tag) ? std::optional(recipe.places[tag]) : std::nullopt;
        if (positions.isEmpty() || positions.last().line != line)
            positions.push_back({time, line});
    }
    return positions;
}

} // namespace

QList<RecordedClient> clientsOf(const Evidence& evidence, const JavaRecipe& recipe)
{
    QList<RecordedClient> clients;
    for (int client = 0; client < evidence.names.size(); ++client)
        clients.push_back({evidence.names[client], spansOf(evidence, client), positionsOf(evidence, client, recipe)});
    return clients;
}

QList<HoldOverlap> overlapsOf(const Evidence& evidence)
{
    QList<HoldOverlap> overlaps;
    std::set<int> inside;
    for (const auto& deed : evidence.deeds) {
        if (deed.kind == LoggedEvent::Kind::Entered) {
            for (const int first : inside)
                overlaps.push_back({deed.time, evidence.end, first, deed.client});
            inside.insert(deed.client);
        } else if (deed.kind == LoggedEvent::Kind::Left) {
            inside.erase(deed.client);
            for (auto& overlap : overlaps) {
                if (overlap.first == deed.client || overlap.second == deed.client)
                    overlap.to = std::min(overlap.to, deed.time);
            }
        }
    }
    return overlaps;
}

} // namespace lockscope::lessons::recorder
