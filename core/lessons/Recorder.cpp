#include "lockscope/lessons/Recorder.h"

#include "lockscope/lessons/recorder/RunLog.h"

namespace lockscope::lessons {

namespace {

/// The times that the replay must keep visibly apart.
std::vector<Duration> keyTimesOf(const Recording& recording, const recorder::RunLog& log)
{
    using Kind = analysis::LockEvent::Kind;
    std::vector<Duration> times;
    for (const auto& command : recording.commands) {
        if (!command.isRepeat)
            times.push_back(command.at);
    }
    for (const auto& event : log.events) {
        const bool endsWork =
            recording.stock ? event.kind == Kind::Sold || event.kind == Kind::WriteRefused : event.kind == Kind::Left;
        if (event.kind == Kind::Entered || event.kind == Kind::StockRead || endsWork)
            times.push_back(event.time);
    }
    return times;
}

void convertToReplayTime(Recording& recording)
{
    const auto convert = [&](Duration& time) { time = recording.timeMap.replayTimeAt(time); };
    const auto convertAll = [&](auto& items, auto... times) {
        for (auto& item : items)
            (convert(item.*times), ...);
    };
    convert(recording.length);
    for (auto& client : recording.clients) {
        convertAll(client.spans, &ActivitySpan::from, &ActivitySpan::to);
        convertAll(client.positions, &RecordedClient::Position::at);
    }
    for (auto& key : recording.keys) {
        convertAll(key.ownerships, &KeyOwnership::from, &KeyOwnership::to);
        convertAll(key.states, &KeyState::at);
        if (key.downFrom)
            convert(*key.downFrom);
    }
    convertAll(recording.overlaps, &HoldOverlap::from, &HoldOverlap::to);
    convertAll(recording.commands, &RecordedCommand::at);
    convertAll(recording.counterValues, &CounterValue::at);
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

bool canBeRecorded(const load::Scenario& scenario)
{
    return std::cmp_less_equal(scenario.contenders(), recorder::defaultNames.size());
}

load::Target forRecording(load::Target target)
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
        return fail(ErrorCode::InvalidInput, Tr::tr("This run has too many events for a lesson."));
    const auto lesson = lessonNamed(request.lesson);
    const auto variant = lesson.and_then([&](const Lesson& found) { return found.variantNamed(request.variant); });
    if (!variant)
        return fail(variant.error());

    const recorder::RunLog log(result, trace);
    Recording recording{.request = request,
                        .recipe = variant->recipe,
                        .length = log.end,
                        .clients = recorder::clientsOf(log, variant->recipe),
                        .keys = recorder::keysOf(log),
                        .overlaps = recorder::overlapsOf(log),
                        .commands = recorder::commandsOf(log),
                        .stock = result.scenario.stock,
                        .counterValues = recorder::counterValuesOf(log, lesson->counter),
                        .findings = recorder::findingsOf(log),
                        .verdict = recorder::verdictOf(log)};
    recording.moments = recorder::momentsOf(log, recording, captionsFor(request, *lesson, *variant));

    std::vector<Duration> stops;
    for (const auto& moment : std::as_const(recording.moments))
        stops.push_back(moment.at);
    recording.timeMap = ReplayTimeMap(keyTimesOf(recording, log), stops);
    convertToReplayTime(recording);
    return recording;
}

} // namespace lockscope::lessons
