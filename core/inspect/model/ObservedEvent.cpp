#include "lockscope/inspect/model/ObservedEvent.h"

#include "lockscope/base/text/Language.h"
#include "lockscope/base/text/Units.h"

#include <QHash>

#include <algorithm>

namespace lockscope::inspect {

QString labelOf(EventKind kind)
{
    switch (kind) {
    case EventKind::Acquired:
        return Tr::tr("Acquired");
    case EventKind::Renewed:
        return Tr::tr("Renewed");
    case EventKind::Released:
        return Tr::tr("Released");
    case EventKind::ForceReleased:
        return Tr::tr("Forced");
    case EventKind::Expired:
        return Tr::tr("Expired");
    case EventKind::Gone:
        return Tr::tr("Gone");
    case EventKind::Found:
        return Tr::tr("Found");
    case EventKind::Flagged:
        return Tr::tr("Flagged");
    case EventKind::Interrupted:
        return Tr::tr("Interrupted");
    }
    Q_UNREACHABLE();
}

qint64 epochMsAt(TimePoint moment)
{
    return (std::chrono::system_clock::now().time_since_epoch() - (now() - moment)) / 1ms;
}

void ObservedEvent::setDetail(const std::function<QString()>& compose)
{
    std::tie(detail, translatedDetail) = inBothLanguages(compose);
}

QString ObservedEvent::remark() const
{
    QStringList parts;
    if (count > 1)
        parts << Tr::tr("%1 times").arg(formatCount(count));
    if (endsHold() && heldFor >= 1ms)
        parts << Tr::tr("held for at least %1").arg(formatDuration(*heldFor));
    // Of a stored event's detail, only a fixed phrase can still be translated.
    if (const auto shown = inCurrentLanguage(translated("lockscope", detail), translatedDetail); !shown.isEmpty())
        parts << (verdict ? Tr::tr("%1: %2").arg(labelOf(*verdict), shown) : shown);
    return parts.join(Tr::tr("; "));
}

QString HotLock::rate() const
{
    auto text = formatRate(releasesPerSecond);
    if (basis == Basis::Counted)
        return text;
    return (basis == Basis::Sampled ? Tr::tr("about %1") : Tr::tr("at least %1")).arg(text);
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
    QList<ObservedEvent> inOrder(events.crbegin(), events.crend());
    std::stable_sort(inOrder.begin(), inOrder.end(),
                     [](const ObservedEvent& a, const ObservedEvent& b) { return a.timeMs < b.timeMs; });
    for (const auto& event : std::as_const(inOrder)) {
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
