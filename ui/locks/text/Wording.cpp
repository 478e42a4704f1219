#include "ui/locks/text/Wording.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/model/Framing.h"
#include "ui/widgets/ElidedLabel.h"

#include <QDateTime>
#include <QLocale>

namespace lockscope::ui {

using inspect::Verdict;

VerdictStyle styleOf(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Deadlocked:
        return {"deadlock", Tone::Danger, Tr::tr("A trace found the holders of these waiting for each other.")};
    case Verdict::QueueBlocked:
        return {"blocked", Tone::Danger,
                Tr::tr("Nobody holds these fair locks, yet the first waiter keeps the others out.")};
    case Verdict::NoExpiry:
        return {"infinity", Tone::Danger, Tr::tr("These have no TTL, so a holder that dies blocks everyone for ever.")};
    case Verdict::Abandoned:
        return {"warning", Tone::Danger, Tr::tr("These were being renewed, and that has stopped.")};
    case Verdict::LosingLease:
        return {"bolt", Tone::Danger,
                Tr::tr("One owner lets the lease of each of these run out, and takes the lock again, over and over.")};
    case Verdict::Awaited:
        return {"waiters", Tone::Warning, Tr::tr("Semaphores and count-down latches that clients wait for.")};
    case Verdict::LongLease:
        return {"timer", Tone::Warning, Tr::tr("These have more than an hour left.")};
    case Verdict::LongHeld:
        return {"clock", Tone::Warning, Tr::tr("One holder has renewed each of these for more than 10 minutes.")};
    case Verdict::Busy:
        return {"swap", Tone::Accent, Tr::tr("These are changing hands, or are taken again and again.")};
    case Verdict::Renewing:
        return {"renew", Tone::Good, Tr::tr("A live process renews these. That says nothing about its thread.")};
    case Verdict::CountingDown:
        return {
            "hourglass", Tone::Accent,
            Tr::tr("These have not been seen renewed: a fixed lease, or a holder that died before the first sample.")};
    case Verdict::Observing:
        return {"eye", Tone::Muted, Tr::tr("It is too early to say.")};
    case Verdict::Free:
        return {"unlocked", Tone::Muted,
                Tr::tr("Names that clients wait for although nobody holds them. They are not among all locks.")};
    }
    Q_UNREACHABLE();
}

Mark markOf(Verdict verdict, inspect::LockHealth health)
{
    const auto style = styleOf(verdict);
    Mark mark{inspect::labelOf(verdict), style.icon, style.tone};
    if (health == inspect::LockHealth::KeepsOthersWaiting)
        return {mark.word, "waiters", Tone::Warning};
    if (health == inspect::LockHealth::Undecided && mark.tone == Tone::Good)
        mark.tone = Tone::Accent;
    return mark;
}

Mark markOf(const inspect::TrackedLock& lock)
{
    const auto mark = markOf(lock.verdict, inspect::healthOf(lock));
    return lock.state().isGuess ? Mark{mark.word, guessMark().icon, guessMark().tone} : mark;
}

Mark markOf(inspect::EventKind kind)
{
    using inspect::EventKind;
    const auto word = inspect::labelOf(kind);
    switch (kind) {
    case EventKind::Acquired:
        return {word, "locked", Tone::Accent};
    case EventKind::Renewed:
        return {word, "renew", Tone::Good};
    case EventKind::Released:
        return {word, "unlocked", Tone::Good};
    case EventKind::ForceReleased:
        return {word, "wrench", Tone::Warning};
    case EventKind::Expired:
        return {word, "clock", Tone::Warning};
    case EventKind::Gone:
        return {word, "question", Tone::Muted};
    case EventKind::Found:
        return {word, "eye", Tone::Muted};
    case EventKind::Flagged:
        return {word, "warning", Tone::Danger};
    case EventKind::Interrupted:
        return {word, "server", Tone::Warning};
    }
    Q_UNREACHABLE();
}

Mark guessMark()
{
    return {Tr::tr("Guess"), "question", Tone::Muted};
}

Mark staleMark()
{
    return {Tr::tr("Stale"), "clock", Tone::Muted};
}

QString evidenceSentence(const inspect::TrackedLock& lock)
{
    const auto evidence = evidenceOf(lock);
    return evidence.isEmpty() ? evidence : Tr::tr("%1.").arg(evidence.left(1).toUpper() + evidence.mid(1));
}

QString shownName(const QByteArray& name)
{
    constexpr qsizetype eachEnd = 1000;
    return abridged(inspect::readable(name.size() <= 2 * eachEnd ? name : name.left(eachEnd) + name.right(eachEnd)));
}

QString shortOwner(const QByteArray& owner, const inspect::ClientNames& clientNames)
{
    const auto thread = inspect::Holder{.owner = owner}.thread();
    const auto nickname = clientNames.of(owner);
    if (owner.isEmpty())
        return inspect::readableOwner(owner);
    if (nickname.isEmpty())
        return shownName(thread.isEmpty() ? owner : inspect::abridgedOwner(owner));
    return thread.isEmpty()
             ? nickname
             : nickname + (clientNames.nicknames().contains(inspect::Holder{.owner = owner}.client()) ? ":" : " #")
                   + escaped(thread);
}

QString describeHold(const inspect::Holder& holder)
{
    if (holder.owner.isEmpty())
        return Tr::tr("Its value is empty, and names no holder");
    if (holder.thread().isEmpty())
        return Tr::tr("The value that identifies its holder");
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

QString describeLowerBound(std::optional<Duration> duration)
{
    return duration ? Tr::tr("at least %1").arg(formatDuration(*duration)) : unknownValue;
}

QString briefDuration(std::optional<Duration> duration)
{
    if (!duration)
        return unknownValue;
    if (*duration < 10min)
        return Tr::tr("%1 s").arg(*duration / 1s);
    if (*duration < 100min)
        return Tr::tr("%1 min").arg(*duration / 1min);
    return *duration < 100h ? Tr::tr("%1 h").arg(*duration / 1h) : Tr::tr("%1 d").arg(formatCount(*duration / 24h));
}

QString describeTtl(const inspect::LockState& lock, std::optional<Duration> left)
{
    if (!left)
        return lock.isHeld() ? Tr::tr("no expiry") : QString(unknownValue);
    return *left < 100s ? Tr::tr("%1 s").arg(QLocale().toString(toSeconds(*left), 'f', 1)) : briefDuration(left);
}

QString hashText(const inspect::HashFields& fields, qsizetype notGiven)
{
    constexpr qsizetype mostLines = 200;
    QStringList lines;
    for (const auto& [field, value] : fields.first(std::min(fields.size(), mostLines)))
        lines << shownName(field) + QStringLiteral("  ") + shownName(value);
    if (const auto more = fields.size() - lines.size() + notGiven; more > 0)
        lines << Tr::tr("… and %1 more").arg(formatCount(more));
    return lines.join(u'\n');
}

Cell nameCell(const QByteArray& name)
{
    return {.text = shownName(name), .exact = [name] { return escaped(name); }};
}

Cell ownerCell(const QByteArray& owner, const inspect::ClientNames& clientNames)
{
    if (owner.isEmpty())
        return {.text = unknownValue, .tone = Tone::Muted};
    return {.text = shortOwner(owner, clientNames), .tone = Tone::Muted, .exact = [owner] { return escaped(owner); }};
}

Cell waitingCell(std::optional<qint64> waiting)
{
    return {.text = waiting ? formatCount(*waiting) : unknownValue, .tone = waiting > 0 ? Tone::Text : Tone::Muted};
}

Cell verdictCell(const inspect::TrackedLock& lock)
{
    return Cell::badge(markOf(lock),
                       [&lock] { return Tr::tr("%1: %2").arg(inspect::labelOf(lock.verdict), evidenceOf(lock)); });
}

Cell outcomeCell(const inspect::AuditEntry& attempt)
{
    using inspect::ReleaseOutcome;
    Mark mark{inspect::labelOf(attempt.outcome), "blocked", Tone::Warning};
    if (attempt.outcome == ReleaseOutcome::Released)
        mark = {mark.word, "check", Tone::Good};
    else if (attempt.outcome == ReleaseOutcome::ReadOnlyOverridden)
        mark.icon = "unlocked";
    else if (attempt.outcome == ReleaseOutcome::Failed || attempt.outcome == ReleaseOutcome::Unknown)
        mark = {mark.word, "error", Tone::Danger};
    return Cell::badge(mark, [&attempt] { return messageOf(attempt); });
}

Cell timeCell(qint64 epochMs, QStringView format)
{
    const auto time = QDateTime::fromMSecsSinceEpoch(epochMs);
    return {.text = time.toString(format), .tone = Tone::Muted, .exact = [time] {
                return time.toUTC().toString(Qt::ISODateWithMs);
            }};
}

} // namespace lockscope::ui
