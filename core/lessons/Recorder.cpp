#include "lockscope/lessons/Recorder.h"

#include "lockscope/lessons/recorder/Parts.h"

namespace lockscope::lessons {

namespace {

/// What deserves a beat of the replay.
std::vector<Duration> beatsOf(const Recording& recording, const recorder::Evidence& evidence)
{
    using Kind = load::engine::LockEvent::Kind;
    std::vector<Duration> beats;
    for (const auto& command : recording.commands) {
        if (!command.isRepeat)
            beats.push_back(command.at);
    }
    for (const auto& deed : evidence.deeds) {
        const bool endsWork =
            recording.stock ? deed.kind == Kind::Sold || deed.kind == Kind::WriteRefused : deed.kind == Kind::Left;
        if (deed.kind == Kind::Entered || deed.kind == Kind::StockRead || endsWork)
            beats.push_back(deed.time);
    }
    return beats;
}

void setToPace(Recording& recording)
{
    const auto convert = [&](Duration& time) { time = recording.pace.replayTimeAt(time); };
    const auto convertAll = [&](auto& items, auto... times) {
        for (auto& item : items)
            (convert(item.*times), ...);
    };
    convert(recording.length);
    for (auto& client : recording.clients) {
        convertAll(client.spans, &RecordedClient::Span::from, &RecordedClient::Span::to);
        convertAll(client.positions, &RecordedClient::Position::at);
    }
    for (auto& key : recording.keys) {
        convertAll(key.tenures, &RecordedKey::Tenure::from, &RecordedKey::Tenure::to);
        convertAll(key.states, &RecordedKey::State::at);
        if (key.downFrom)
            convert(*key.downFrom);
    }
    convertAll(recording.overlaps, &HoldOverlap::from, &HoldOverlap::to);
    convertAll(recording.commands, &RecordedCommand::at);
    convertAll(recording.tallies, &Tally::at);
    convertAll(recording.findings, &RecordedFinding::at);
    convertAll(recording.moments, &Moment::at);
}

Captions captionsFor(const LessonRequest& request, const Lesson& lesson, const Variant& variant)
{
    if (request.isFaultOn)
        return variant.captions;
    return variant.name == lesson.variants.first().name ? lesson.captionsWithoutFault : Captions();
}

} // namespace

bool hasStory(const load::Scenario& scenario)
{
    return std::cmp_less_equal(scenario.contenders(), recorder::cast.size());
}

load::Target forStory(load::Target target)
{
    target.workers = 1;
    target.isTraced = true;
    return target;
}

Result<Recording> recordingOf(const LessonRequest& request, const load::RunResult& result, const load::Trace& trace)
{
    if (result.error)
        return fail(*result.error);
    if (result.stoppedEarly)
        return fail(ErrorCode::Cancelled, Tr::tr("The lesson was stopped before its end."));
    if (std::max(trace.events.size(), trace.commands.size()) == load::Trace::capacity)
        return fail(ErrorCode::InvalidInput, Tr::tr("Too much happened in this run to tell it as a story."));
    const auto lesson = lessonNamed(request.lesson);
    const auto variant = lesson.and_then([&](const Lesson& found) { return found.variantNamed(request.variant); });
    if (!variant)
        return fail(variant.error());

    const recorder::Evidence evidence(result, trace);
    Recording recording{.request = request,
                        .recipe = variant->recipe,
                        .length = evidence.end,
                        .clients = recorder::clientsOf(evidence, variant->recipe),
                        .keys = recorder::keysOf(evidence),
                        .overlaps = recorder::overlapsOf(evidence),
                        .commands = recorder::commandsOf(evidence),
                        .stock = result.scenario.stock,
                        .tallies = recorder::talliesOf(evidence, lesson->counter),
                        .findings = recorder::findingsOf(evidence),
                        .verdict = recorder::verdictOf(evidence)};
    recording.moments = recorder::momentsOf(evidence, recording, captionsFor(request, *lesson, *variant));

    std::vector<Duration> stops;
    for (const auto& moment : std::as_const(recording.moments))
        stops.push_back(moment.at);
    recording.pace = ReplayTimeMap(beatsOf(recording, evidence), stops);
    setToPace(recording);
    return recording;
}

} // namespace lockscope::lessons
