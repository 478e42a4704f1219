#include "lockscope/inspect/release/RecentReleases.h"

#include "lockscope/base/text/Units.h"

namespace lockscope::inspect {

namespace {

Milliseconds ageOf(const AuditEntry& entry)
{
    return Milliseconds(entry.time.msecsTo(QDateTime::currentDateTimeUtc()));
}

bool mayPredate(const Holder& hold, const LockState& lock, const AuditEntry& release)
{
    const auto& held = release.held;
    const auto isReleasedOwners = [&](const auto& field) { return field.first.startsWith(release.owner); };
    // If its owner held nothing, it was a waiter that was removed.
    if (!isShared(lock.kind))
        return std::ranges::none_of(held, isReleasedOwners);
    // A writer that also reads may have lost only one side.
    if (hold.owner == release.owner && std::ranges::count_if(held, isReleasedOwners) == 1)
        return false;
    return lock.holders.size() >= AuditEntry::mostHolders
        || std::ranges::find(held, hold.field, &HashFields::value_type::first) != held.end();
}

} // namespace

RecentReleases::RecentReleases(const AuditLog& log, QString server)
    : m_server(std::move(server))
{
    for (const auto& entry : log.latest(1000).value_or(QList<AuditEntry>())) {
        if (entry.outcome == ReleaseOutcome::Released && !entry.held.isEmpty() && ageOf(entry) <= 1min
            && !m_latestByName.contains(entry.name))
            m_latestByName.insert(entry.name, entry);
    }
}

QString RecentReleases::newHolderNote(const LockState& lock, const QByteArray& owner) const
{
    const auto release = m_latestByName.constFind(lock.name);
    if (release == m_latestByName.cend())
        return {};
    const auto holds = lock.holdsNamed(owner);
    if (holds.isEmpty() || mayPredate(holds.first(), lock, *release))
        return {};
    const auto age = formatDuration(std::chrono::ceil<std::chrono::seconds>(ageOf(*release)));
    if (release->server == m_server)
        return Tr::tr("This is a new holder: the lock was force-released %1 ago, and has been taken since.").arg(age);
    return Tr::tr("This is a new holder if %2 is the same server: a lock of this name was force-released there %1 ago.")
        .arg(age, release->server);
}

} // namespace lockscope::inspect
