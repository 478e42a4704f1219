#include "ui/locks/text/Wording.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/model/Framing.h"
#include "ui/widgets/ElidedLabel.h"

#include <QDateTime>

namespace lockscope::ui {

using inspect::Verdict;

namespace {

std::pair<const char*, Tone> styleOf(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Deadlocked:
        return {"deadlock", Tone::Danger};
    case Verdict::QueueBlocked:
        return {"blocked", Tone::Danger};
    case Verdict::NoExpiry:
        return {"infinity", Tone::Danger};
    case Verdict::Abandoned:
        return {"warning", Tone::Danger};
    case Verdict::LosingLease:
        return {"bolt", Tone::Danger};
    case Verdict::LongLease:
        return {"timer", Tone::Danger};
    case Verdict::LongHeld:
        return {"clock", Tone::Danger};
    case Verdict::Awaited:
        return {"waiters", Tone::Warning};
    case Verdict::Busy:
        return {"swap", Tone::Accent};
    case Verdict::Renewing:
        return {"renew", Tone::Good};
    case Verdict::CountingDown:
        return {"hourglass", Tone::Accent};
    case Verdict::Observing:
        return {"eye", Tone::Muted};
    case Verdict::Free:
        return {"unlocked", Tone::Muted};
    }
    Q_UNREACHABLE();
}

} // namespace

Mark markOf(Verdict verdict, inspect::LockHealth health)
{
    const auto [icon, tone] = styleOf(verdict);
    if (health == inspect::LockHealth::Stuck && !needsAttention(verdict))
        return {inspect::labelOfProblem("blocked"), "waiters", Tone::Danger};
    if (health == inspect::LockHealth::Contended)
        return {inspect::labelOf(verdict), "waiters", Tone::Warning};
    return {inspect::labelOf(verdict), icon,
            health == inspect::LockHealth::Unknown && tone == Tone::Good ? Tone::Accent : tone};
}

Mark markOf(inspect::LockHealth health)
{
    switch (health) {
    case inspect::LockHealth::Stuck:
        return {Tr::tr("Stuck"), "warning", Tone::Danger};
    case inspect::LockHealth::Contended:
        return {Tr::tr("Contended"), "waiters", Tone::Warning};
    case inspect::LockHealth::Unknown:
        return {Tr::tr("Unknown"), "question", Tone::Muted};
    case inspect::LockHealth::Healthy:
        return {Tr::tr("Healthy"), "check", Tone::Good};
    }
    Q_UNREACHABLE();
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
    case EventKind::Blocked:
        return {word, "waiters", Tone::Danger};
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
    auto evidence = evidenceOf(lock);
    if (lock.blocksTooLong && !needsAttention(lock.verdict))
        evidence = inspect::describeBlocking(lock.state().waitingCount(), lock.history.blockedFor(), evidence);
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
    return *lock.waitingClients == 1 ? Tr::tr("1 process")
                                     : Tr::tr("%1 processes").arg(formatCount(*lock.waitingClients));
}

QString describeLowerBound(std::optional<Duration> duration)
{
    return duration ? Tr::tr("at least %1").arg(briefDuration(duration)) : unknownValue;
}

QString briefDuration(std::optional<Duration> duration)
{
    if (!duration)
        return unknownValue;
    constexpr auto tenth = 100ms;
    return *duration < 1s ? Tr::tr("%1 s").arg(toSeconds(*duration / tenth * tenth), 0, 'f', 1)
                          : formatDuration(*duration);
}

QString describeTtl(const inspect::LockState& lock, std::optional<Duration> left)
{
    if (!left)
        return lock.isHeld() ? Tr::tr("no expiry") : QString(unknownValue);
    return briefDuration(left);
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
