#include "cli/output/ListNotes.h"

#include "cli/output/ConsoleTable.h"
#include "cli/output/LockText.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/formats/Framing.h"

namespace lockscope::cli {

QString groupTable(const std::vector<inspect::LockGroup>& groups, inspect::GroupBy by)
{
    ConsoleTable table({{by == inspect::GroupBy::Client ? Tr::tr("CLIENT") : Tr::tr("PATTERN")},
                        {Tr::tr("LOCKS"), Qt::AlignRight},
                        {Tr::tr("WAITING"), Qt::AlignRight},
                        {Tr::tr("VERDICTS")},
                        {Tr::tr("FIRST LOCK")}});
    for (const auto& group : groups) {
        table.addRow({group.label, formatCount(group.counts.all), formatCount(group.waiting), group.counts.summary(),
                      inspect::readable(group.locks.front()->state().name)});
    }
    return table.toText();
}

QString noMatchText(const inspect::NoMatch& answer, const inspect::Nicknames& nicknames)
{
    QStringList lines{Tr::tr("%1 The usual causes:").arg(answer.headline)};
    for (const auto& cause : answer.causes)
        lines << "  - " + cause;
    if (answer.withWaiters.empty())
        lines << Tr::tr("No lock has waiters that can be seen.");
    else
        lines << Tr::tr("These locks have waiters:") << lockTable(answer.withWaiters, nicknames);
    return lines.join('\n');
}

QString strandedNote(const inspect::Snapshot& snapshot)
{
    constexpr qsizetype mostNamed = 5;
    QStringList names;
    for (const auto& lock : snapshot.stranded) {
        if (names.size() <= mostNamed)
            names << (names.size() < mostNamed ? inspect::readable(lock->state().name) : QString(u'…'));
    }
    return Tr::tr("Names that nobody holds while clients wait for them: %1 (%2). %3")
        .arg(formatCount(std::ssize(snapshot.stranded)), names.join(", "), usualCauseOf(*snapshot.stranded.front()));
}

} // namespace lockscope::cli
