#include "lockscope/lessons/recorder/RunLog.h"

namespace lockscope::lessons::recorder {

namespace {

/// An event that can trigger a caption.
struct Cue {
    QString name;
    Duration time;
    CaptionTone tone = CaptionTone::Neutral;
    std::optional<int> who;
    std::optional<int> other;
};
using CueList = std::vector<Cue>;

bool hasCrashedBy(const RunLog& log, std::optional<int> client, Duration time)
{
    return std::ranges::any_of(log.result.marks, [&](const analysis::TimelineMark& mark) {
        return mark.kind == analysis::TimelineMark::Kind::Crash && mark.at <= time
            && (!client || log.indexOf(*mark.who) == client);
    });
}

void addFaults(CueList& cues, const RunLog& log)
{
    for (const auto& mark : log.result.marks) {
        const auto who = mark.who ? std::optional(log.indexOf(*mark.who)) : std::nullopt;
        cues.push_back({nameOf(mark.kind, analysis::markNames), mark.at, CaptionTone::Neutral, who});
    }
}

void addFindings(CueList& cues, const RunLog& log)
{
    for (const auto& finding : log.result.findings) {
        if (finding.contenders.isEmpty())
            continue;
        Cue cue{nameOf(finding.kind, analysis::findingNames), finding.at, CaptionTone::Bad,
                log.indexOf(finding.contenders[0])};
        if (finding.contenders.size() > 1)
            cue.other = log.indexOf(finding.contenders[1]);
        cues.push_back(cue);
    }
    for (const auto& [time, client, firstClient] : log.reruns)
        cues.push_back({"ran-twice", time, CaptionTone::Bad, client, firstClient});
}

/// Whether the client's lock was gone before this release, which deleted nothing.
bool releasedNothing(const LoggedEvent& release, const RunLog& log)
{
    const auto* loss = log.latest(LoggedEvent::Kind::LeaseLost, release.client, release.time);
    return loss != nullptr && loss->iteration == release.iteration && log.result.foreignReleases == 0;
}

void addEvents(CueList& cues, const RunLog& log)
{
    for (const auto& event : log.events) {
        const auto add = [&](const char* name, CaptionTone tone) {
            cues.push_back({name, event.time, tone, event.client});
        };
        if (event.kind == LoggedEvent::Kind::Entered)
            add(hasCrashedBy(log, std::nullopt, event.time) ? "takeover" : "entered", CaptionTone::Neutral);
        else if (event.kind == LoggedEvent::Kind::Sold)
            add("sold", CaptionTone::Neutral);
        else if (event.kind == LoggedEvent::Kind::WriteRefused)
            add("write-refused", CaptionTone::Good);
        else if (event.kind == LoggedEvent::Kind::Gathered)
            add("gathered", CaptionTone::Neutral);
        else if (event.kind == LoggedEvent::Kind::RolledBack)
            add("rolled-back", CaptionTone::Neutral);
        else if (event.kind == LoggedEvent::Kind::TimedOut || event.kind == LoggedEvent::Kind::Retried)
            add("gave-up", CaptionTone::Neutral);
        else if (event.kind == LoggedEvent::Kind::Released && releasedNothing(event, log))
            add("spared", CaptionTone::Good);
        else if (event.kind == LoggedEvent::Kind::Released)
            add("released", CaptionTone::Neutral);
    }
}

void addCommands(CueList& cues, const RunLog& log)
{
    for (const auto& command : log.commands) {
        if (command.sent->samples.empty())
            continue;
        const auto& look = command.sent->samples.back();
        const auto owner = log.clientOf(look.owner);
        const auto add = [&](const char* name, CaptionTone tone) {
            cues.push_back({name, log.timeOf(look.at), tone, command.client, owner});
        };
        const bool isAnothers = owner && owner != command.client;
        if (command.verb == "renew" && owner == command.client)
            add("renewed", CaptionTone::Neutral);
        else if (command.verb == "recount" && log.isInside(command.client, command.time))
            add("reentered", CaptionTone::Neutral);
        else if (command.verb.endsWith("expire") && isAnothers)
            add("prolonged", CaptionTone::Bad);
        else if (QStringList{"setnx", "set", "lock"}.contains(command.verb) && isAnothers)
            add("refused", CaptionTone::Neutral);
    }
}

void addExpiries(CueList& cues, const RunLog& log, const QList<RecordedKey>& keys)
{
    for (const auto& key : keys) {
        for (const auto& ownership : key.ownerships) {
            if (ownership.end != KeyOwnership::EndReason::Expired)
                continue;
            const bool ownerCrashed = hasCrashedBy(log, ownership.owner, ownership.to);
            cues.push_back({ownerCrashed ? "freed" : "expired", ownership.to,
                            ownerCrashed ? CaptionTone::Good : CaptionTone::Neutral, ownership.owner});
        }
    }
}

QString filledIn(QString caption, const Cue& cue, const RunLog& log)
{
    const auto nameOfClient = [&](std::optional<int> client) {
        return client ? log.names[*client] : Tr::tr("another");
    };
    const auto* sale = log.latest(LoggedEvent::Kind::Sold, cue.who.value_or(0), cue.time);
    const auto* entry = log.latest(LoggedEvent::Kind::Entered, cue.who.value_or(0), cue.time);
    return caption.replace("{left}", QString::number(sale != nullptr ? sale->count : 0))
        .replace("{token}", QString::number(entry != nullptr ? entry->token.value_or(0) : 0))
        .replace("{who}", nameOfClient(cue.who))
        .replace("{other}", nameOfClient(cue.other));
}

} // namespace

QList<Moment> momentsOf(const RunLog& log, const Recording& recording, Captions captions)
{
    CueList cues;
    addFaults(cues, log);
    addFindings(cues, log);
    addEvents(cues, log);
    addCommands(cues, log);
    addExpiries(cues, log, recording.keys);
    std::ranges::sort(cues, {}, [](const Cue& cue) { return std::tie(cue.time, cue.name); });

    const auto defaults = defaultCaptions();
    if (captions.isEmpty())
        captions = defaults;
    QList<Moment> moments;
    for (const auto& cue : cues) {
        if (cue.time < log.end && captions.contains(cue.name))
            moments.push_back({cue.time, cue.name, filledIn(captions.take(cue.name), cue, log), cue.tone});
    }

    const auto ending = "end-" + nameOf(recording.verdict.kind, verdictNames);
    moments.push_back({log.end, "end", figuresTextOf(log) + u' ' + captions.value(ending, defaults[ending]),
                       recording.verdict.isGood() ? CaptionTone::Good : CaptionTone::Bad});
    return moments;
}

} // namespace lockscope::lessons::recorder
