#include "lockscope/inspect/history/EventThinner.h"

namespace lockscope::inspect {

QList<ObservedEvent> EventThinner::pass(const QList<ObservedEvent>& events, TimePoint moment)
{
    constexpr int passedInRun = 6;
    constexpr Duration runLength = 5s;

    QList<ObservedEvent> kept;
    for (const auto& event : events) {
        if (event.kind == EventKind::Renewed)
            continue;
        auto& run = m_runs[event.name];
        if (!event.isRoutine())
            flush(run, kept);
        if (!event.isRoutine() || run.passed++ < passedInRun)
            kept << event;
        else
            holdBack(run, event);
    }
    if (moment >= m_flushedAt + runLength) {
        for (auto& run : std::exchange(m_runs, {}))
            flush(run, kept);
        m_flushedAt = std::min(moment, never - runLength);
    }
    return kept;
}

void EventThinner::holdBack(Run& run, const ObservedEvent& event)
{
    if (event.beginsHold()) {
        run.beginnings.insert(event.owner, event);
        return;
    }
    run.beginnings.remove(event.owner);
    if (!run.releases) {
        run.releases = event;
        return;
    }
    run.releases->count += event.count;
    run.releases->timeMs = event.timeMs;
    run.releases->owner.clear();
    run.releases->heldFor.reset();
}

void EventThinner::flush(Run& run, QList<ObservedEvent>& kept)
{
    if (const auto releases = std::exchange(run.releases, std::nullopt))
        kept << *releases;
    kept += std::exchange(run.beginnings, {}).values();
}

} // namespace lockscope::inspect
