#include "lockscope/inspect/snapshot/ObservedEvent.h"

#include <QHash>

#include <algorithm>

#include <list>

namespace lockscope::inspect {

qint64 epochMsAt(TimePoint moment)
{
    return (std::chrono::system_clock::now().time_since_epoch() - (now() - moment)) / 1ms;
}

QList<HoldSpan> timelineOf(const QByteArray& name, const QList<ObservedEvent>& events)
{
    QList<HoldSpan> spans;
    QHash<QByteArray, qsizetype> open;
    const auto close = [&](qsizetype place, const ObservedEvent& event) {
        spans[place].toMs = event.timeMs;
        spans[place].ending = event.kind;
    };
    // Several programs write the history, each at its own pace.
    std::list<ObservedEvent> inOrder(events.crbegin(), events.crend());
    inOrder.sort([](const ObservedEvent& a, const ObservedEvent& b) { return a.timeMs < b.timeMs; });
    for (const auto& event : inOrder) {
        if (event.name != name || !(event.beginsHold() || event.endsHold()))
            continue;
        // Whoever released a guess had another tag for its value than whoever watched it.
        const bool endsAll =
            event.kind == EventKind::ForceReleased && event.owner.startsWith("tag-") && !open.isEmpty();
        if (event.owner.isEmpty() || endsAll) {
            for (const auto place : std::exchange(open, {}))
                close(place, event);
            continue;
        }
        if (!open.contains(event.owner)) {
            open.insert(event.owner, spans.size());
            spans << HoldSpan{.owner = event.owner, .fromMs = event.timeMs - event.heldFor.value_or(0ms) / 1ms};
        }
        if (event.endsHold())
            close(open.take(event.owner), event);
    }
    return spans;
}

} // namespace lockscope::inspect
