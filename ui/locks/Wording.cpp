#include "ui/locks/Wording.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/base/Units.h"
#include "lockscope/inspect/Search.h"
#include "ui/widgets/ElidedLabel.h"

#include <QLocale>

namespace lockscope::ui {

using inspect::Verdict;

Mark markOf(Verdict verdict)
{
    const auto word = inspect::labelOf(verdict);
    switch (verdict) {
    case Verdict::QueueBlocked:
        return {word, "blocked", Tone::Danger};
    case Verdict::NoExpiry:
        return {word, "infinity", Tone::Danger};
    case Verdict::Abandoned:
        return {word, "warning", Tone::Danger};
    case Verdict::LongLease:
    case Verdict::LongHeld:
        return {word, "clock", Tone::Warning};
    case Verdict::Busy:
        return {word, "swap", Tone::Accent};
    case Verdict::Renewing:
        return {word, "renew", Tone::Good};
    case Verdict::CountingDown:
        return {word, "hourglass", Tone::Accent};
    case Verdict::Observing:
        return {word, "eye", Tone::Muted};
    case Verdict::Free:
        return {word, "unlocked", Tone::Muted};
    }
    Q_UNREACHABLE();
}

Mark staleMark()
{
    return {Tr::tr("Stale"), "clock", Tone::Muted};
}

QString evidenceSentence(const inspect::TrackedLock& lock)
{
    const auto evidence = lock.evidence();
    return evidence.isEmpty() ? evidence : Tr::tr("%1.").arg(evidence.left(1).toUpper() + evidence.mid(1));
}

QString shownName(const QByteArray& name)
{
    constexpr qsizetype eachEnd = 1000;
    return abridged(escaped(name.size() <= 2 * eachEnd ? name : name.left(eachEnd) + name.right(eachEnd)));
}

QString shortOwner(const QByteArray& owner)
{
    return escaped(inspect::abridgedOwner(owner));
}

QString describeHold(const inspect::Holder& holder)
{
    const auto hold = Tr::tr("Thread %1 · hold count %2").arg(escaped(holder.thread()), formatCount(holder.count));
    return holder.mode == inspect::Mode::Exclusive ? hold
                                                   : hold + QStringLiteral(" · ") + inspect::labelOf(holder.mode);
}

QString describeWaiters(const inspect::LockState& lock)
{
    if (!lock.queue.isEmpty())
        return Tr::tr("%1 in the queue").arg(formatCount(lock.queue.size()));
    if (!lock.waitingClients)
        return unknownValue;
    if (*lock.waitingClients == 0)
        return Tr::tr("Nobody");
    return *lock.waitingClients == 1 ? Tr::tr("1 client") : Tr::tr("%1 clients").arg(formatCount(*lock.waitingClients));
}

QString briefDuration(Duration duration)
{
    if (duration < 10min)
        return Tr::tr("%1 s").arg(duration / 1s);
    return duration < 100min ? Tr::tr("%1 min").arg(duration / 1min) : Tr::tr("%1 h").arg(formatCount(duration / 1h));
}

QString describeTtl(const inspect::LockState& lock, std::optional<Duration> left)
{
    if (!left)
        return lock.isHeld() ? Tr::tr("no expiry") : QString(unknownValue);
    return *left < 100s ? Tr::tr("%1 s").arg(QLocale().toString(toSeconds(*left), 'f', 1)) : briefDuration(*left);
}

QString hashText(const inspect::HashFields& fields)
{
    constexpr qsizetype mostLines = 200;
    QStringList lines;
    for (const auto& [field, value] : fields.first(std::min(fields.size(), mostLines)))
        lines << shownName(field) + QStringLiteral("  ") + shownName(value);
    if (fields.size() > mostLines)
        lines << Tr::tr("… and %1 more").arg(formatCount(fields.size() - mostLines));
    return lines.join(u'\n');
}

} // namespace lockscope::ui
