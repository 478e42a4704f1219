#include "lockscope/lessons/recorder/RunLog.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/redis/Command.h"

#include "lua/deleteIfOwn.h"
#include "lua/extend.h"
#include "lua/release.h"
#include "lua/take.h"
#include "lua/takeAll.h"

#include <ranges>

namespace lockscope::lessons::recorder {

namespace {

QString verbOf(const std::vector<QByteArray>& words)
{
    static const std::array<std::pair<redis::Script, const char*>, 5> scripts{
        {{redis::Script(lua::take), "lock"},
         {redis::Script(lua::takeAll), "lock"},
         {redis::Script(lua::extend), "recount"},
         {redis::Script(lua::release), "unlock"},
         {redis::Script(lua::deleteIfOwn), "unlock"}}};
    if (!words[0].startsWith("EVAL"))
        return QString::fromLatin1(words[0].toLower());
    for (const auto& [script, verb] : scripts) {
        if (words[1] != script.hash && words[1] != script.source)
            continue;
        // A renewal is the same script, with 0 for the count that follows the holder.
        const bool isRenewal = script.source == lua::extend && words[3 + words[2].toUInt() + batchWords + 1] == "0";
        return isRenewal ? "renew" : verb;
    }
    return QStringLiteral("script");
}

std::vector<LoggedCommand> loggedCommandsOf(const RunLog& log)
{
    std::vector<LoggedCommand> commands;
    for (const auto& sent : log.trace.commands) {
        const LoggedCommand command{&sent, log.timeOf(sent.at), log.indexOf(sent.who), verbOf(sent.words)};
        // A script that the server did not know has not run, and is sent again as its source.
        const auto byHash = std::ranges::find_if(commands | std::views::reverse, [&](const LoggedCommand& earlier) {
            return earlier.client == command.client && earlier.sent->node == sent.node && earlier.verb == command.verb;
        });
        if (sent.words[0] == "EVAL" && byHash != commands.rend() && byHash->sent->words[0] == "EVALSHA")
            commands.erase(std::next(byHash).base());
        commands.push_back(command);
    }
    return commands;
}

std::vector<LoggedEvent> loggedEventsOf(const RunLog& log)
{
    std::vector<LoggedEvent> events;
    std::vector<int> iterations(log.contenders.size());
    for (const auto& event : log.trace.events) {
        const int client = log.indexOf(event.who);
        // A MultiLock asks for each of its members.
        if (event.kind == LoggedEvent::Kind::Asked && !events.empty() && events.back().kind == event.kind
            && events.back().client == client)
            continue;
        iterations[client] += event.kind == LoggedEvent::Kind::Asked && event.depth == 0 ? 1 : 0;
        events.push_back({event, log.timeOf(event.at), client, iterations[client]});
    }
    return events;
}

std::vector<Rerun> rerunsAmong(const std::vector<LoggedEvent>& events)
{
    std::vector<Rerun> reruns;
    std::map<int, int> firstInTick;
    for (const auto& event : events) {
        if (event.kind != LoggedEvent::Kind::Entered)
            continue;
        if (const auto [first, isNew] = firstInTick.emplace(event.iteration, event.client); !isNew)
            reruns.push_back({event.time, event.client, first->second});
    }
    return reruns;
}

} // namespace

RunLog::RunLog(const load::RunResult& runResult, const load::Trace& runTrace)
    : result(runResult)
    , trace(runTrace)
    , keys(result.scenario, {})
    , end(result.elapsed)
{
    for (int index = 0; const auto& group : result.scenario.groups) {
        for (int place = 0; place < group.contenders(); ++place) {
            const bool isNamed = group.contenders() == 1 && !group.name.isEmpty();
            names << (isNamed ? group.name : QString::fromLatin1(defaultNames.at(contenders.size())));
            contenders.push_back({.group = index, .client = place / group.threads, .thread = place % group.threads});
        }
        ++index;
    }
    events = loggedEventsOf(*this);
    commands = loggedCommandsOf(*this);
    if (isScheduled())
        reruns = rerunsAmong(events);
}

int RunLog::indexOf(const analysis::ContenderId& contender) const
{
    return static_cast<int>(std::ranges::find(contenders, contender) - contenders.begin());
}

std::optional<int> RunLog::clientOf(const QByteArray& owner) const
{
    const auto client = trace.clients.constFind(owner.left(owner.indexOf(':')));
    return client != trace.clients.cend() ? std::optional(indexOf(*client)) : std::nullopt;
}

QString RunLog::lockAt(analysis::LockId slot) const
{
    return escaped(keys.nameOf(slot));
}

const LoggedEvent* RunLog::latest(LoggedEvent::Kind kind, int client, Duration time) const
{
    const auto found = std::ranges::find_if(events | std::views::reverse, [&](const LoggedEvent& event) {
        return event.kind == kind && event.client == client && event.time <= time;
    });
    return found != events.rend() ? &*found : nullptr;
}

bool RunLog::isInside(int client, Duration time) const
{
    const auto* entry = latest(LoggedEvent::Kind::Entered, client, time);
    const auto* exit = latest(LoggedEvent::Kind::Left, client, time);
    return entry != nullptr && (exit == nullptr || exit < entry);
}

bool RunLog::isInnermost(const LoggedEvent& event) const
{
    return event.depth == result.scenario.groups[event.who.group].inner.size();
}

int RunLog::countOf(LoggedEvent::Kind kind) const
{
    return static_cast<int>(std::ranges::count(events, kind, &LoggedEvent::kind));
}

int RunLog::ticks() const
{
    return events.empty() ? 0 : std::ranges::max_element(events, {}, &LoggedEvent::iteration)->iteration;
}

} // namespace lockscope::lessons::recorder
