#include "lockscope/lessons/recorder/Parts.h"

namespace lockscope::lessons::recorder {

namespace {

/// Something that happened, which a caption may speak of.
struct Cue {
    QString name;
    Duration time;
    CaptionTone tone = CaptionTone::Neutral;
    std::optional<int> who;
    std::optional<int> other;
};
using Cues = std::vector<Cue>;

bool hasCrashedBy(const Evidence& evidence, std::optional<int> client, Duration time)
{
    return std::ranges::any_of(evidence.result.marks, [&](const load::TimelineMark& mark) {
        return mark.kind == load::TimelineMark::Kind::Crash && mark.at <= time
            && (!client || evidence.indexOf(*mark.who) == client);
    });
}

void addFaults(Cues& cues, const Evidence& evidence)
{
    for (const auto& mark : evidence.result.marks) {
        const auto who = mark.who ? std::optional(evidence.indexOf(*mark.who)) : std::nullopt;
        cues.push_back({nameOf(mark.kind, load::markNames), mark.at, CaptionTone::Neutral, who});
    }
}

void addFindings(Cues& cues, const Evidence& evidence)
{
    for (const auto& finding : evidence.result.findings) {
        if (finding.contenders.isEmpty())
            continue;
        Cue cue{nameOf(finding.kind, load::findingNames), finding.at, CaptionTone::Bad,
                evidence.indexOf(finding.contenders[0])};
        if (finding.contenders.size() > 1)
            cue.other = evidence.indexOf(finding.contenders[1]);
        cues.push_back(cue);
    }
    for (const auto& [time, client, firstClient] : evidence.reruns)
        cues.push_back({"ran-twice", time, CaptionTone::Bad, client, firstClient});
}

/// Whether the client's lock was gone before this release, which deleted nothing.
bool sparedAnother(const LoggedEvent& release, const Evidence& evidence)
{
    const auto* loss = evidence.latest(LoggedEvent::Kind::LeaseLost, release.client, release.time);
    return loss != nullptr && loss->turn == release.turn && evidence.result.foreignReleases == 0;
}

void addDeeds(Cues& cues, const Evidence& evidence)
{
    for (const auto& deed : evidence.deeds) {
        const auto add = [&](const char* name, CaptionTone tone) {
            cues.push_back({name, deed.time, tone, deed.client});
        };
        if (deed.kind == LoggedEvent::Kind::Entered)
            add(hasCrashedBy(evidence, std::nullopt, deed.time) ? "takeover" : "entered", CaptionTone::Neutral);
        else if (deed.kind == LoggedEvent::Kind::Sold)
            add("sold", CaptionTone::Neutral);
        else if (deed.kind == LoggedEvent::Kind::WriteRefused)
            add("write-refused", CaptionTone::Good);
        else if (deed.kind == LoggedEvent::Kind::Gathered)
            add("gathered", CaptionTone::Neutral);
        else if (deed.kind == LoggedEvent::Kind::RolledBack)
            add("rolled-back", CaptionTone::Neutral);
        else if (deed.kind == LoggedEvent::Kind::TimedOut)
            add("gave-up", CaptionTone::Neutral);
        else if (deed.kind == LoggedEvent::Kind::Released && sparedAnother(deed, evidence))
            add("spared", CaptionTone::Good);
        else if (deed.kind == LoggedEvent::Kind::Released)
            add("released", CaptionTone::Neutral);
    }
}

void addCommands(Cues& cues, const Evidence& evidence)
{
    for (const auto& message : evidence.messages) {
        if (message.sent->looks.empty())
            continue;
        const auto& look = message.sent->looks.back();
        const auto owner = evidence.clientBehind(look.owner);
        const auto add = [&](const char* name, CaptionTone tone) {
            cues.push_back({name, evidence.timeOf(look.at), tone, message.client, owner});
        };
        const bool isAnothers = owner && owner != message.client;
        if (message.verb == "renew" && owner == message.client)
            add("renewed", CaptionTone::Neutral);
        else if (message.verb == "recount" && evidence.isInside(message.client, message.time))
            add("reentered", CaptionTone::Neutral);
        else if (message.verb.endsWith("expire") && isAnothers)
            add("prolonged", CaptionTone::Bad);
        else if (QStringList{"setnx", "set", "lock"}.contains(message.verb) && isAnothers)
            add("refused", CaptionTone::Neutral);
    }
}

void addExpiries(Cues& cues, const Evidence& evidence, const QList<RecordedKey>& keys)
{
    for (const auto& key : keys) {
        for (const auto& tenure : key.tenures) {
            if (tenure.end != RecordedKey::Tenure::End::Expired)
                continue;
            const bool isOfTheDead = hasCrashedBy(evidence, tenure.owner, tenure.to);
            cues.push_back({isOfTheDead ? "freed" : "expired", tenure.to,
                            isOfTheDead ? CaptionTone::Good : CaptionTone::Neutral, tenure.owner});
        }
    }
}

QString filledIn(QString caption, const Cue& cue, const Evidence& evidence)
{
    const auto nameOfClient = [&](std::optional<int> client) {
        return client ? evidence.names[*client] : Tr::tr("another");
    };
    const auto* sale = evidence.latest(LoggedEvent::Kind::Sold, cue.who.value_or(0), cue.time);
    const auto* entry = evidence.latest(LoggedEvent::Kind::Entered, cue.who.value_or(0), cue.time);
    return caption.replace("{left}", QString::number(sale != nullptr ? sale->count : 0))
        .replace("{token}", QString::number(entry != nullptr ? entry->token.value_or(0) : 0))
        .replace("{who}", nameOfClient(cue.who))
        .replace("{other}", nameOfClient(cue.other));
}

} // namespace

QList<Moment> momentsOf(const Evidence& evidence, const Recording& recording, Captions captions)
{
    Cues cues;
    addFaults(cues, evidence);
    addFindings(cues, evidence);
    addDeeds(cues, evidence);
    addCommands(cues, evidence);
    addExpiries(cues, evidence, recording.keys);
    std::ranges::sort(cues, {}, [](const Cue& cue) { return std::tie(cue.time, cue.name); });

    const auto plain = plainCaptions();
    if (captions.isEmpty())
        captions = plain;
    QList<Moment> moments;
    for (const auto& cue : cues) {
        if (cue.time < evidence.end && captions.contains(cue.name))
            moments.push_back({cue.time, cue.name, filledIn(captions.take(cue.name), cue, evidence), cue.tone});
    }

    const auto ending = "end-" + nameOf(recording.verdict.kind, verdictNames);
    moments.push_back({evidence.end, "end", scoreOf(evidence) + u' ' + captions.value(ending, plain[ending]),
                       recording.verdict.isGood() ? CaptionTone::Good : CaptionTone::Bad});
    return moments;
}

} // namespace lockscope::lessons::recorder
