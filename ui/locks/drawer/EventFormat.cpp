#include "ui/locks/drawer/EventFormat.h"

#include "ui/locks/Wording.h"
#include "ui/session/Session.h"

namespace lockscope::ui {

RecordModel<inspect::ObservedEvent>::Format eventFormat(const Session& session, EventSource source)
{
    enum Column { Time, Kind, Lock, Owner, Remark };
    using enum Heading::Look;
    const bool isLive = source == EventSource::Live;
    return {
        .headings = {{Tr::tr("Time"), isLive ? 11 : 13},
                     {Tr::tr("Event"), 12},
                     {Tr::tr("Lock"), 0, Code},
                     {Tr::tr("Holder"), 13, Code, 0,
                      Tr::tr("No push names an owner, so it is known only if a look caught it.")},
                     {Tr::tr("Remark")}},
        .cellOf = [&session, isLive](const inspect::ObservedEvent& event, int column) -> Cell {
            switch (column) {
            case Time:
                return timeCell(event.timeMs, isLive ? u"HH:mm:ss.zzz" : u"MM-dd HH:mm:ss");
            case Kind:
                return Cell::badge(markOf(event.kind));
            case Lock:
                return nameCell(event.name);
            case Owner:
                return ownerCell(event.owner, session.nicknames());
            default:
                const auto place = session.isViewing(event.server) ? QString() : Tr::tr("On %1.").arg(event.server);
                return {.text = (place + u' ' + event.remark()).trimmed(), .tone = Tone::Muted};
            }
        },
        .isSame = [](const inspect::ObservedEvent& a, const inspect::ObservedEvent& b) { return a.id == b.id; },
    };
}

} // namespace lockscope::ui
