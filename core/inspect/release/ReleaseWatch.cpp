#include "lockscope/inspect/release/ReleaseWatch.h"

#include "lockscope/inspect/Tasks.h"
#include "lockscope/inspect/reading/LockReader.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

/// Yields the owners of the holds that only one of the two has. Holders are in order, but may be 100,000.
Future<QSet<QByteArray>> compareInBackground(Scheduler& scheduler, const QList<Holder>& some,
                                             const QList<Holder>& others)
{
    return inBackground(scheduler, [some, others] {
        const auto rank = [](const Holder& hold) { return std::tie(hold.field, hold.owner, hold.count, hold.mode); };
        QList<Holder> holds;
        std::ranges::set_symmetric_difference(some, others, std::back_inserter(holds), {}, rank, rank);
        QSet<QByteArray> owners;
        for (const auto& hold : std::as_const(holds))
            owners << hold.owner;
        return owners;
    });
}

} // namespace

ReleaseWatch::ReleaseWatch(const redis::Server& server, const TrackedLock& shown, QObject* parent)
    : QObject(parent)
    , m_shown(shown.state())
    , m_lock(shown)
    , m_client(redis::Client::create(m_scheduler, {.server = server, .access = redis::Access::ReadOnly}))
    , m_feed(*m_client, m_feedStatus, usualFeedBudget)
    , m_scope(m_scheduler)
{
    connect(&m_feed, &Feed::releaseNotified, this, &ReleaseWatch::onRelease);
    connect(&m_feed, &Feed::permitNotified, this, &ReleaseWatch::onRelease);
    m_scope.spawn(poll());
}

Task<> ReleaseWatch::close()
{
    m_scope.stop();
    m_client->link().cut();
    return m_scope.drain();
}

HoldStatus ReleaseWatch::holdStatus(const QByteArray& owner) const
{
    if (m_withdrawnOwners.contains(owner))
        return HoldStatus::Withdrawn;
    if (m_error)
        return HoldStatus::Unreachable;
    return m_wasExtended ? HoldStatus::Extended : HoldStatus::Unchanged;
}

bool ReleaseWatch::isListening() const
{
    return m_feedStatus.receivesReleases();
}

QString ReleaseWatch::remark(const QByteArray& owner) const
{
    switch (holdStatus(owner)) {
    case HoldStatus::Unchanged:
        return {};
    case HoldStatus::Extended:
        return tr("It has just been renewed or taken again. Its holder is alive, and a release will not stop it.");
    case HoldStatus::Unreachable:
        return m_error.value().message;
    case HoldStatus::Withdrawn:
        if (m_shown.kind == LockType::Semaphore)
            return tr("A permit has been taken or given back, so none is offered any more.");
        return tr("The hold that was shown has ended or changed, so it is no longer offered for release.");
    }
    Q_UNREACHABLE();
}

Task<> ReleaseWatch::poll()
{
    constexpr auto interval = 200ms;
    const NodeReport nodes;
    Channels channels(*m_client, nodes);
    LockReader reader(*m_client, &channels, RuleTable::recognising(m_shown));
    while (!m_scope.isStopping()) {
        m_feed.maintain(redis::literalPattern(m_shown.name));
        if (m_shown.kind == LockType::Semaphore)
            m_feed.trackPermits();
        if (m_shown.kind == LockType::Fair)
            co_await channels.list(m_shown.name);
        auto asked =
            isCounter(m_shown.kind) ? reader.reread(m_shown, LockReader::Depth::Thorough) : reader.lookUp(m_shown.name);
        auto state = co_await asked;
        if (state) {
            auto comparing = compareInBackground(m_scheduler, m_shown.holders, state->holders);
            const auto owners = co_await comparing;
            m_withdrawnOwners += owners;
            take(std::move(*state));
        } else if (state.error().code == ErrorCode::WrongType) {
            withdrawAll();
        } else {
            m_error = state.error();
        }
        Q_EMIT changed();
        if (m_error && m_error->code == ErrorCode::Authentication)
            break;
        const auto nextPoll = std::max(now() + interval, m_lock.state().worthReadingAgainAt());
        co_await sleepUntil(m_scheduler, nextPoll, m_scope.stopToken());
    }
}

void ReleaseWatch::take(LockState state)
{
    const auto& before = m_lock.state();
    const bool wasCutOff = std::exchange(m_error, std::nullopt).has_value()
                        || state.readAt - std::max(before.readAt, before.worthReadingAgainAt()) > 1s;
    // An expiry is not announced.
    if (before.ttlAt(state.askedAt) == 0ms || (isCounter(m_shown.kind) && state.counter != m_shown.counter))
        withdrawAll();

    const auto renewals = m_lock.history.renewals().count();
    const auto steadySince = wasCutOff ? state.readAt : TimePoint();
    m_lock.history.record(std::move(state), {.steadySince = steadySince});
    m_lock.verdict = judge(m_lock.history);
    // With several holders, a renewal may be another's.
    m_wasExtended = m_wasExtended || (m_lock.history.renewals().count() > renewals && m_shown.holders.size() == 1);
}

void ReleaseWatch::withdrawAll()
{
    if (isCounter(m_shown.kind))
        m_withdrawnOwners << QByteArray();
    for (const auto& holder : std::as_const(m_shown.holders))
        m_withdrawnOwners << holder.owner;
}

void ReleaseWatch::onRelease(const QByteArray& channel)
{
    // In a group, that may have been the release of any value.
    if (m_shown.kind != LockType::Group && keys::namesOfChannel(channel).contains(m_shown.name))
        withdrawAll();
}

} // namespace lockscope::inspect
