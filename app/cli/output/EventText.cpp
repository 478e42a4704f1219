#include "cli/output/EventText.h"

#include "cli/output/ConsoleTable.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/text/Text.h"

#include <QDateTime>
#include <QSet>

namespace lockscope::cli {

namespace {

QString eventTime(qint64 epochMs)
{
    return QDateTime::fromMSecsSinceEpoch(epochMs, Qt::UTC).toString("yyyy-MM-dd HH:mm:ss.zzz");
}

QString eventOwner(const QByteArray& owner, const inspect::ClientNames& clientNames)
{
    if (owner.isEmpty())
        return unknownValue;
    return inspect::withNickname(inspect::readable(owner), clientNames.of(owner));
}

/// The owners in it are escaped already, but the file may have been edited.
QString storedRemark(const inspect::ObservedEvent& event)
{
    const auto text = remarkOf(event).toUtf8();
    return escaped(unescaped(text).value_or(text));
}

} // namespace

QString eventLine(const inspect::ObservedEvent& event, const inspect::ClientNames& clientNames)
{
    constexpr qsizetype kindWidth = 8;
    return QStringList{eventTime(event.timeMs) + 'Z',
                       nameOf(event.kind, inspect::eventKindNames).leftJustified(kindWidth),
                       inspect::readable(event.name), eventOwner(event.owner, clientNames), remarkOf(event)}
        .join("  ")
        .trimmed();
}

QString eventTable(const QList<inspect::ObservedEvent>& events, const inspect::ClientNames& clientNames)
{
    ConsoleTable table({{Tr::tr("TIME (UTC)")},
                        {Tr::tr("SERVER")},
                        {Tr::tr("EVENT")},
                        {Tr::tr("NAME")},
                        {Tr::tr("OWNER")},
                        {Tr::tr("REMARK")}});
    for (const auto& event : events) {
        table.addRow({eventTime(event.timeMs), escaped(event.server.toUtf8()),
                      nameOf(event.kind, inspect::eventKindNames), inspect::readable(event.name),
                      eventOwner(event.owner, clientNames), storedRemark(event)});
    }
    return table.toText();
}

QString timelineTable(const QList<inspect::HoldSpan>& spans, const inspect::ClientNames& clientNames)
{
    ConsoleTable table(
        {{Tr::tr("FROM (UTC)")}, {Tr::tr("FOR"), Qt::AlignRight}, {Tr::tr("OWNER")}, {Tr::tr("ENDING")}});
    for (const auto& span : spans) {
        table.addRow({eventTime(span.fromMs),
                      span.toMs ? formatDuration(Milliseconds(*span.toMs - span.fromMs)) : unknownValue,
                      eventOwner(span.owner, clientNames),
                      span.ending ? nameOf(*span.ending, inspect::eventKindNames) : Tr::tr("not seen")});
    }
    return table.toText();
}

QString hottestTable(const QList<inspect::HotLock>& locks)
{
    ConsoleTable table({{Tr::tr("NAME")},
                        {Tr::tr("RELEASES"), Qt::AlignRight},
                        {Tr::tr("RATE"), Qt::AlignRight},
                        {Tr::tr("OWNERS SAMPLED"), Qt::AlignRight}});
    for (const auto& lock : locks) {
        QSet<QByteArray> owners;
        for (const auto& span : lock.timeline)
            owners << span.owner;
        table.addRow(
            {inspect::readable(lock.name), formatCount(lock.releases), rateOf(lock), formatCount(owners.size())});
    }
    return table.toText();
}

} // namespace lockscope::cli
