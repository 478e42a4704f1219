#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/text/Text.h"

namespace lockscope::inspect {

namespace {

QString describeRefusal(const AuditEntry& entry, ReleaseTarget target)
{
    const auto name = readable(entry.name);
    if (target == ReleaseTarget::Permit) {
        return entry.outcome == ReleaseOutcome::HolderChanged
                 ? Tr::tr("Permits of “%1” have been taken or given back since it was seen. Nothing was changed.")
                       .arg(name)
                 : Tr::tr("“%1” is not a plain semaphore that anyone waits for. Nothing was changed.").arg(name);
    }
    switch (entry.outcome) {
    case ReleaseOutcome::NotHeld:
        return Tr::tr("Nobody holds “%1”. Nothing was changed.").arg(name);
    case ReleaseOutcome::HolderChanged:
        if (target == ReleaseTarget::WakeUp)
            return Tr::tr("“%1” is not free, so its waiters were not woken.").arg(name);
        return Tr::tr("%2 does not hold “%1”, or no longer as it was seen. Nothing was changed.")
            .arg(name, readableOwner(entry.owner));
    case ReleaseOutcome::DeadlineMoved:
        return Tr::tr("“%1” has another deadline: it was renewed or taken again. Nothing was changed.").arg(name);
    case ReleaseOutcome::NotQueued:
        return Tr::tr("%2 is not in the queue of “%1”. Nothing was changed.").arg(name, readable(entry.owner));
    case ReleaseOutcome::Unconfirmed:
        return Tr::tr("It is only a guess that “%1” is a lock, and that was not confirmed. Nothing was changed.")
            .arg(name);
    default:
        return Tr::tr("The key “%1” is not a lock. Nothing was changed.").arg(name);
    }
}

QString describeSuccess(const AuditEntry& entry, const AttemptReport& report)
{
    const auto name = readable(entry.name);
    const auto owner = readableOwner(entry.owner);
    switch (report.target) {
    case ReleaseTarget::Holder:
        return report.isFreeNow ? Tr::tr("Released “%1”, which %2 held.").arg(name, owner)
                                : Tr::tr("Ended the hold of %2 on “%1”. Other holds remain.").arg(name, owner);
    case ReleaseTarget::Waiter:
        return Tr::tr("Removed the waiter %2 from the queue of “%1”.").arg(name, owner);
    case ReleaseTarget::WakeUp:
        if (report.unsubscribedHead) {
            return Tr::tr(
                       "Nobody was let in: %2 is first in the queue of “%1” and does not listen. Remove that waiter.")
                .arg(name, readable(*report.unsubscribedHead));
        }
        return report.hadWaiters
                 ? Tr::tr("Sent a wake-up to those who wait for “%1”.").arg(name)
                 : Tr::tr("Announced that “%1” is free, though no waiter was seen to listen.").arg(name);
    case ReleaseTarget::Permit:
        return Tr::tr("Gave one permit back to “%1”, which had %2 free.")
            .arg(name, formatCount(report.freePermitsBefore));
    }
    Q_UNREACHABLE();
}

QString describeOutcome(const AuditEntry& entry, const AttemptReport& report)
{
    if (report.readError && (entry.outcome != ReleaseOutcome::NotALock || report.target != ReleaseTarget::Permit))
        return Tr::tr("Nothing was changed. %1").arg(report.readError->message);
    if (report.scriptError) {
        const auto sentence = entry.outcome == ReleaseOutcome::Unknown
                                ? Tr::tr("It is not known whether “%1” was released: look at it again. %2")
                                : Tr::tr("The release of “%1” failed. %2");
        return sentence.arg(readable(entry.name), report.scriptError->message);
    }
    switch (entry.outcome) {
    case ReleaseOutcome::Released:
        return describeSuccess(entry, report);
    case ReleaseOutcome::NotOffered:
        return whyNoReleaseIsOffered(*report.library);
    case ReleaseOutcome::Unknown:
        return Tr::tr("No outcome has been logged.");
    case ReleaseOutcome::ReadOnlyOverridden:
        return Tr::tr("--override-read-only lifted the lock of the connection “%1”.").arg(report.connection);
    default:
        return describeRefusal(entry, report.target);
    }
}

QString describeHolders(const RemainingHolders& holders)
{
    if (!holders.count)
        return Tr::tr("Who holds it now is not known.");
    if (holders.count == 0)
        return Tr::tr("Nobody holds it now.");
    QStringList names;
    for (const auto& owner : holders.named)
        names << readableOwner(owner);
    if (const auto more = *holders.count - names.size(); more > 0)
        return Tr::tr("It is now held by %1 and %2 more.").arg(names.join(", "), formatCount(more));
    const auto sentence = Tr::tr("It is now held by %1.").arg(names.join(", "));
    return holders.earlierRelease ? sentence + u' ' + describe(*holders.earlierRelease) : sentence;
}

} // namespace

QString labelOf(ReleaseOutcome outcome)
{
    switch (outcome) {
    case ReleaseOutcome::Released:
        return Tr::tr("Released");
    case ReleaseOutcome::NotHeld:
        return Tr::tr("Not held");
    case ReleaseOutcome::HolderChanged:
        return Tr::tr("Holder changed");
    case ReleaseOutcome::DeadlineMoved:
        return Tr::tr("Deadline moved");
    case ReleaseOutcome::NotALock:
        return Tr::tr("Not a lock");
    case ReleaseOutcome::NotQueued:
        return Tr::tr("Not queued");
    case ReleaseOutcome::Unconfirmed:
        return Tr::tr("Not confirmed");
    case ReleaseOutcome::NotOffered:
        return Tr::tr("Not offered");
    case ReleaseOutcome::Failed:
        return Tr::tr("Failed");
    case ReleaseOutcome::Unknown:
        return Tr::tr("Unknown");
    case ReleaseOutcome::ReadOnlyOverridden:
        return Tr::tr("Read-only lifted");
    }
    Q_UNREACHABLE();
}

QString messageOf(const AuditEntry& entry)
{
    const auto* report = std::get_if<AttemptReport>(&entry.message);
    if (report == nullptr)
        return std::get<QString>(entry.message);

    auto text = describeOutcome(entry, *report);
    if (report->releasedNewHolder)
        text += u' ' + Tr::tr("That was a new holder, since another release within the last minute.");
    if (report->remaining)
        text += u' ' + describeHolders(*report->remaining);
    return report->logError ? Tr::tr("%1 This outcome was not logged. %2").arg(text, report->logError->message) : text;
}

QString describe(const EarlierRelease& release)
{
    const auto age = formatDuration(release.age);
    if (!release.otherServer)
        return Tr::tr("This is a new holder: the lock was force-released %1 ago, and has been taken since.").arg(age);
    return Tr::tr("This is a new holder if %2 is the same server: a lock of this name was force-released there %1 ago.")
        .arg(age, *release.otherServer);
}

QString whyNoReleaseIsOffered(const Library& library)
{
    return Tr::tr("No release is offered for locks of %1. %2").arg(labelOf(library), warningOf(library)).trimmed();
}

} // namespace lockscope::inspect
