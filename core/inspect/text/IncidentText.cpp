#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/text/Text.h"

namespace lockscope::inspect {

namespace {

QString stuckSentence(qint64 stuck, qint64 waiting)
{
    if (stuck == 1 && waiting == 0)
        return Tr::tr("1 lock is stuck");
    if (stuck == 1) {
        return waiting == 1 ? Tr::tr("1 lock is stuck, and 1 process waits behind it")
                            : Tr::tr("1 lock is stuck, and %1 processes wait behind it").arg(formatCount(waiting));
    }
    if (waiting == 0)
        return Tr::tr("%1 locks are stuck").arg(formatCount(stuck));
    if (waiting == 1)
        return Tr::tr("%1 locks are stuck, and 1 process waits behind them").arg(formatCount(stuck));
    return Tr::tr("%1 locks are stuck, and %2 processes wait behind them")
        .arg(formatCount(stuck), formatCount(waiting));
}

} // namespace

QString headlineOf(const Snapshot& snapshot)
{
    const auto& overview = snapshot.overview;
    if (const auto stuck = overview.of(LockHealth::Stuck); stuck > 0)
        return stuckSentence(stuck, overview.waitingBehindStuck);
    if (snapshot.status.contact != ConnectionState::Live)
        return Tr::tr("The server cannot be seen");
    if (!overview.isComplete)
        return Tr::tr("No stuck lock found, but not all can be seen");
    if (overview.longestBlocked >= 5s)
        return Tr::tr("None is stuck yet; one has blocked others for %1")
            .arg(formatDuration(std::chrono::floor<std::chrono::seconds>(overview.longestBlocked)));
    return Tr::tr("No stuck lock found");
}

QString titleOf(const Incident& incident, const QString& place)
{
    constexpr qsizetype longestName = 200;
    if (!incident.name)
        return (incident.isOver() ? Tr::tr("%1 can be seen again") : Tr::tr("%1 cannot be seen")).arg(place);
    return (incident.isOver() ? Tr::tr("%1 is no longer stuck on %2") : Tr::tr("%1 is stuck on %2"))
        .arg(readable(incident.name->left(longestName)), place);
}

QString summaryOf(const Incident& incident)
{
    const auto length = formatDuration(toDuration(incident.length()));
    if (!incident.name)
        return incident.isOver() ? Tr::tr("It was out of sight for %1.").arg(length) : incident.steps.value(0).problem;
    if (incident.isOver())
        return Tr::tr("It was stuck for %1.").arg(length);
    const auto& last = incident.steps.last();
    return last.waiting > 0
             ? Tr::tr("%1, with %2 waiting.").arg(labelOfProblem(last.problem), formatCount(last.waiting))
             : Tr::tr("%1.").arg(labelOfProblem(last.problem));
}

} // namespace lockscope::inspect
