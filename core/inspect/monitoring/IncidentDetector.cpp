#include "lockscope/inspect/monitoring/IncidentDetector.h"

namespace lockscope::inspect {

namespace {

constexpr qsizetype mostIncidentSteps = 100;

/// After an outage a hold is timed anew, and that is no recovery.
bool goesOn(const Incident& incident, const TrackedLock& lock)
{
    return lock.isStuck()
        || (healthOf(lock) == LockHealth::Contended && lock.verdict != Verdict::Busy && lock.state().isHeld()
            && lock.suspect() == incident.steps.last().owner);
}

Incident ended(Incident incident)
{
    incident.state = Incident::State::Over;
    return incident;
}

} // namespace

std::optional<QString> whyUnobservable(const Status& status, TimePoint moment)
{
    if (status.isStaleAt(moment))
        return status.error ? status.error->message : Tr::tr("The server is slow to answer.");
    const auto gap = status.gap();
    return gap ? std::optional(gap->message) : std::nullopt;
}

IncidentDetector::Changes IncidentDetector::observe(const Snapshot& snapshot, TimePoint moment, qint64 timeMs)
{
    Changes changes;
    const auto& status = snapshot.status;
    observeServer(status, moment, timeMs, changes);
    if (status.isStaleAt(moment))
        return changes;

    for (const auto& lock : snapshot.locks) {
        if (lock->isStuck() && !isOutOfReach(*lock, status))
            noteStuck(*lock, moment, timeMs, changes);
    }
    for (auto entry = m_locks.begin(); entry != m_locks.end();) {
        const auto lock = snapshot.find(entry->first);
        const bool isOver =
            moment - entry->second.seenAt >= settlingTime && !(lock && goesOn(entry->second.incident, *lock));
        if (isOver)
            changes.ended << ended(entry->second.incident);
        entry = isOver ? m_locks.erase(entry) : std::next(entry);
    }
    return changes;
}

void IncidentDetector::noteStuck(const TrackedLock& lock, TimePoint moment, qint64 timeMs, Changes& changes)
{
    const auto [entry, isNew] = m_locks.try_emplace(lock.state().name);
    auto& [incident, seenAt, mostWaiting] = entry->second;
    if (isNew)
        incident = {
            .name = entry->first, .fromMs = timeMs, .heldSinceMs = timeMs - lock.history.heldFor().value_or(0s) / 1ms};
    incident.toMs = timeMs;
    seenAt = moment;

    const Incident::Step step{timeMs, lock.problem(), lock.suspect(), lock.state().waitingCount().value_or(0)};
    if (!isNew && step.problem == incident.steps.last().problem && step.owner == incident.steps.last().owner
        && step.waiting <= mostWaiting)
        return;
    mostWaiting = std::max(mostWaiting, step.waiting);
    // How it began and how it ended matter most.
    if (incident.steps.size() == mostIncidentSteps)
        incident.steps.removeAt(mostIncidentSteps / 2);
    incident.steps << step;
    (isNew ? changes.begun : changes.continued) << incident;
}

void IncidentDetector::observeServer(const Status& status, TimePoint moment, qint64 timeMs, Changes& changes)
{
    const auto cause = whyUnobservable(status, moment);
    if (!cause) {
        if (m_outage && m_isOutageTold && moment - m_outage->seenAt < settlingTime)
            return;
        if (const auto outage = std::exchange(m_outage, std::nullopt); outage && std::exchange(m_isOutageTold, false))
            changes.ended << ended(outage->incident);
        return;
    }
    if (!m_outage) {
        m_outage = OpenIncident{.incident = {.fromMs = timeMs, .heldSinceMs = timeMs}};
        m_outageSince = status.isStaleAt(moment) ? status.refreshedAt.value_or(moment) : moment;
    }
    m_outage->seenAt = moment;
    m_outage->incident.toMs = timeMs;
    if (!m_isOutageTold && moment - m_outageSince >= settlingTime) {
        m_isOutageTold = true;
        m_outage->incident.steps = {{.timeMs = m_outage->incident.fromMs, .problem = *cause}};
        changes.begun << m_outage->incident;
    }
}

} // namespace lockscope::inspect
