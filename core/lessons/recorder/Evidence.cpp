#include "lockscope/lessons/recorder/Evidence.h"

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

std::vector<Message> messagesOf(const Evidence& evidence)
{
    std::vector<Message> messages;
    for (const auto& sent : evidence.trace.commands) {
        const Message message{&sent, evidence.timeOf(sent.at), evidence.indexOf(sent.who), verbOf(sent.words)};
        // A script that the server did not know has not run, and is sent again as its source.
        const auto byHash = std::ranges::find_if(messages | std::views::reverse, [&](const Message& earlier) {
            return earlier.client == message.client && earlier.sent->node == sent.node && earlier.verb == message.verb;
        });
        if (sent.words[0] == "EVAL" && byHash != messages.rend() && byHash->sent->words[0] == "EVALSHA")
            messages.erase(std::next(byHash).base());
        messages.push_back(message);
    }
    return messages;
}

std::vector<LoggedEvent> deedsOf(const Evidence& evidence)
{
    std::vector<LoggedEvent> deeds;
    std::vector<int> turns(evidence.contenders.size());
    for (const auto& event : evidence.trace.events) {
        const int client = evidence.indexOf(event.who);
        // A MultiLock asks for each of its members.
        if (event.kind == LoggedEvent::Kind::Asked && !deeds.empty() && deeds.back().kind == event.kind
            && deeds.back().client == client)
            continue;
        turns[client] += event.kind == LoggedEvent::Kind::Asked ? 1 : 0;
        deeds.push_back({event, evidence.timeOf(event.at), client, turns[client]});
    }
    return deeds;
}

std::vector<Rerun> rerunsAmong(const std::vector<LoggedEvent>& deeds)
{
    std::vector<Rerun> reruns;
    std::map<int, int> firstInTick;
    for (const auto& deed : deeds) {
        if (deed.kind != LoggedEvent::Kind::Entered)
            continue;
        if (const auto [first, isNew] = firstInTick.emplace(deed.turn, deed.client); !isNew)
            reruns.push_back({deed.time, deed.client, first->second});
    }
    return reruns;
}

} // namespace

Evidence::Evidence(const load::RunResult& itsResult, const load::Trace& itsTrace)
    : result(itsResult)
    , trace(itsTrace)
    , keys(result.scenario, {})
    , end(result.elapsed)
{
    for (int index = 0; const auto& group : result.scenario.groups) {
        for (int place = 0; place < group.contenders(); ++place) {
            const bool isNamed = group.contenders() == 1 && !group.name.isEmpty();
            names << (isNamed ? group.name : QString::fromLatin1(cast.at(contenders.size())));
            contenders.push_back({.group = index, .client = place / group.threads, .thread = place % group.threads});
        }
        ++index;
    }
    deeds = deedsOf(*this);
    messages = messagesOf(*this);
    if (isScheduled())
        reruns = rerunsAmong(deeds);
}

int Evidence::indexOf(const load::ContenderId& contender) const
{
    return static_cast<int>(std::ranges::find(contenders, contender) - contenders.begin());
}

std::optional<int> Evidence::clientBehind(const QByteArray& owner) const
{
    const auto client = trace.clients.constFind(owner.left(owner.indexOf(':')));
    return client != trace.clients.cend() ? std::optional(indexOf(*client)) : std::nullopt;
}

QString Evidence::lockAt(load::engine::Slot slot) const
{
    return escaped(keys.nameOf(slot));
}

const LoggedEvent* Evidence::latest(LoggedEvent::Kind kind, int client, Duration time) const
{
    const auto found = std::ranges::find_if(deeds | std::views::reverse, [&](const LoggedEvent& deed) {
        return deed.kind == kind && deed.client == client && deed.time <= time;
    });
    return found != deeds.rend() ? &*found : nullptr;
}

bool Evidence::isInside(int client, Duration time) const
{
    const auto* entry = latest(LoggedEvent::Kind::Entered, client, time);
    const auto* exit = latest(LoggedEvent::Kind::Left, client, time);
    return entry != nullptr && (exit == nullptr || exit < entry);
}

int Evidence::countOf(LoggedEvent::Kind kind) const
{
    return static_cast<int>(std::ranges::count(deeds, kind, &LoggedEvent::kind));
}

int Evidence::ticks() const
{
    return deeds.empty() ? 0 : std::ranges::max_element(deeds, {}, &LoggedEvent::turn)->turn;
}

} // namespace lockscope::lessons::recorder
