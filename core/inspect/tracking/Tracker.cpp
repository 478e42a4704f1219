#include "lockscope/inspect/tracking/Tracker.h"

#include "lockscope/inspect/model/Glob.h"

namespace lockscope::inspect {

namespace {

constexpr Duration shortestRetryPause = 250ms;
constexpr Duration longestRetryPause = 2s;
/// What an answer may take beyond the usual, before the server or this process is taken to have stood still.
constexpr Duration toleratedDelay = 500ms;
/// Events wait this long for a notification that explains them.
constexpr Duration notificationDelay = 80ms;
constexpr Duration idleInterval = 1s;

} // namespace

Tracker::Tracker(Scheduler& scheduler, WatchOptions options)
    : m_options(std::move(options))
    , m_scheduler(scheduler)
    , m_client(redis::Client::create(scheduler, {.server = m_options.server,
                                                 .access = redis::Access::ReadOnly,
                                                 .readsAhead = m_options.discovery == DiscoveryScope::FocusOnly}))
    , m_channels(*m_client, m_status.nodes)
    , m_reader(*m_client, &m_channels, m_options.formats)
    , m_eventDetector(m_options.server.label())
    , m_table({.longHeld = m_options.rules.longHeld,
               .blocked = m_options.rules.blocked,
               .timeToSubscribe = m_options.listens ? 500ms : 0ms},
              m_eventDetector)
    , m_eventLog(m_options.historyFile)
    , m_feed(*m_client, m_status.feed, m_options.feedBudget)
    , m_scope(scheduler)
    , m_nodeHealth(*m_client, m_status.nodes, m_scope)
    , m_writeProbe(scheduler, m_options.server, m_scope)
    , m_retakeProbe(*m_client, m_scope, [this](const LockState& sample) { m_table.record(sample.name, sample); })
    , m_contended(m_channels, m_status,
                  [this](const QByteArray& name) {
                      const auto known = m_table.find(name);
                      return known ? !known->state().hasWaiters() : matchesGlob(name, m_options.match);
                  })
    , m_sampler(m_reader, m_table, m_contended, m_interruptionDetector, m_status)
    , m_feedRouter(m_options, m_feed, m_table, m_sampler, m_scope)
    , m_scan(m_options, m_reader, m_table, m_status, m_scope, [this] { return pollsSlowly(); })
{
    connect(&m_client->link(), &redis::Link::commandSent, this,
            [this](const redis::Command& command) { m_readBudget.noteCommand(command); });
    for (const auto signal : {&Feed::releaseNotified, &Feed::permitNotified, &Feed::unlockNotified,
                              &Feed::changeNotified, &Feed::evictionNotified})
        connect(&m_feed, signal, this, [this] { m_readBudget.noteMessage(); });
    connect(&m_scan, &ScanLoop::passEnded, this, &Tracker::updated);
    m_table.setFormats(m_options.formats);
    if (!m_options.emitsEvents)
        m_eventDetector.mute();
    m_scope.spawn(runRounds());
    if (m_options.discovery == DiscoveryScope::Scan)
        startScan();
}

Tracker::~Tracker()
{
    blockSignals(true);
    shutDown();
    m_scope.join();
}

Task<> Tracker::close()
{
    shutDown();
    return m_scope.drain();
}

void Tracker::shutDown()
{
    if (m_scope.isStopping())
        return;
    m_table.flushUnmatchedReleases(never);
    emitEvents(never);
    m_eventLog.flush();
    m_status.historyError = m_eventLog.error();

    blockSignals(true);
    m_scan.cancel();
    m_scope.stop();
    m_client->link().cut();
    m_writeProbe.shutDown();
}

Snapshot Tracker::snapshot() const
{
    Snapshot snapshot{.status = m_status,
                      .events = m_eventLog.latest(),
                      .hottest = correctedForDrop(m_eventLog.hottest(), m_status.feed)};
    m_table.describeIn(snapshot);
    snapshot.overview = overviewOf(snapshot);
    return snapshot;
}

void Tracker::setFocus(const std::optional<QByteArray>& name)
{
    m_table.setFocus(name);
    m_focusChanged.notify();
}

void Tracker::setIdle(bool isIdle)
{
    if (std::exchange(m_isIdle, isIdle) && !isIdle)
        m_focusChanged.notify();
}

bool Tracker::pollsSlowly() const
{
    return m_isIdle && !m_table.focus() && m_table.size() <= ReadBudget::fewLocks;
}

void Tracker::setFormats(const RuleTable& formats)
{
    m_reader.setRules(formats);
    m_table.setFormats(formats);
    // What was a guess may be certain now, and a deadline does not tell that.
    m_table.noteGap();
    m_status.scan.completedPasses = 0;
    startScan();
}

Task<> Tracker::runRounds()
{
    auto retryPause = shortestRetryPause;
    // The focus is set right after construction.
    co_await sleepFor(m_scheduler, 0s);
    while (!m_scope.isStopping() && m_status.contact != ConnectionState::Rejected) {
        const auto startedAt = now();
        const bool isQuickStart = m_options.discovery == DiscoveryScope::FocusOnly && m_table.focus()
                               && m_status.contact == ConnectionState::Connecting;
        auto reading = isQuickStart ? readOneLock(m_table.focus()->name) : readRound();
        const auto round = co_await reading;
        endRound(round);

        // A slow server gets a pause as long as the round took.
        const auto took = now() - startedAt;
        const auto usual = m_readBudget.roundInterval(m_table.size());
        // Only samples on both sides of a deadline show that a lease ran out.
        const auto interval =
            pollsSlowly() ? std::clamp<Duration>(m_table.shortestTtl() - usual / 2, usual, idleInterval) : usual;
        const auto rest = round ? std::max(interval - took, std::min<Duration>(took, 1s)) : retryPause;
        retryPause = round ? shortestRetryPause : std::min(retryPause * 2, longestRetryPause);
        m_interruptionDetector.expectAnswerWithin(rest + toleratedDelay + 4 * m_readBudget.bestLatency());
        co_await m_focusChanged.wait(m_scheduler, now() + rest, m_scope.stopToken());
    }
}

Task<Result<>> Tracker::readOneLock(QByteArray name)
{
    auto nodeHealth = m_nodeHealth.check();
    auto listing = pollChannels();
    auto state = co_await m_sampler.lookUp(name);
    const auto listed = co_await listing;
    const auto checked = co_await nodeHealth;
    if (!checked)
        co_return fail(checked.error());
    if (!listed || (!state && !concernsOneKey(state.error())))
        co_return co_await readRound();
    m_table.noteGap();
    beginRound();
    m_table.record(name, std::move(state));
    co_return Result<>();
}

Task<Result<>> Tracker::readRound()
{
    const auto nodesChanged = co_await m_nodeHealth.check();
    if (!nodesChanged)
        co_return fail(nodesChanged.error());
    if (*nodesChanged || m_status.readError)
        m_table.noteGap();
    beginRound();

    if (auto listed = co_await pollChannels(); !listed)
        co_return listed;
    auto names = m_sampler.requiredNames();
    if (!m_scan.isUnpaced())
        names = m_sampler.withKnownLocks(std::move(names), m_readBudget);
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());

    qsizetype readCount = 0;
    auto read = co_await m_sampler.sample(std::move(names), readCount);
    // A scan counts them itself.
    if (m_options.discovery == DiscoveryScope::Contended)
        m_status.scan.unreadableKeys = m_contended.forbiddenCount();
    m_status.readError.reset();
    if (read || !m_status.nodes.isCluster() || readCount == 0)
        co_return read;
    m_status.readError = read.error();
    co_return Result<>();
}

Task<Result<>> Tracker::pollChannels()
{
    std::optional<QByteArray> onlyName;
    if (m_options.discovery == DiscoveryScope::FocusOnly) {
        if (!m_table.focus())
            co_return Result<>();
        onlyName = m_table.focus()->name;
    }
    co_return co_await m_contended.poll(onlyName);
}

void Tracker::beginRound()
{
    m_readBudget.noteLatency(m_nodeHealth.latency());
    if (m_interruptionDetector.noteAnswer() || m_writeProbe.takePause() || m_status.contact == ConnectionState::Lost)
        m_table.noteGap();
    if (const auto restart = m_nodeHealth.takeRestart())
        m_interruptionDetector.noteRestart(*restart);
    m_interruptionDetector.noteNodeCheck(m_status.nodes);
    if (const auto& interruption = m_interruptionDetector.interruption())
        m_eventDetector.setInterruptedAt(now(), interruption->restart);
    if (m_options.listens) {
        m_feedRouter.updateSubscriptions(m_status.nodes);
        m_retakeProbe.examine(m_table.ambiguousLocks());
        m_writeProbe.probeIfDue(m_status.nodes, writeTimeout());
    }

    m_status.nodes.holdsBackWrites = m_writeProbe.isHeldBack();
    m_table.beginRound({
        .startedAt = now(),
        .receivesReleases = m_status.feed.receivesReleases(),
        .mayBePaused = m_writeProbe.isUnanswered(),
        .refusesWrites = m_status.nodes.refusesRenewals(),
        .trustsIdleTimes = !m_status.nodes.idleTimesMayBeStale,
        .addDetails = std::bind_front(&Tracker::addDetails, this),
        .isDiscovered = m_status.scan.completedPasses > 0,
        .sharesChannels = !m_status.nodes.otherDatabases.isEmpty(),
    });
}

Duration Tracker::writeTimeout() const
{
    return toleratedDelay / 2 + 4 * m_readBudget.bestLatency();
}

void Tracker::addDetails(SampleContext& context, const LockState& sample, const LockHistory* before)
{
    if (sample.kind == LockType::Semaphore)
        context.receivesReleases = m_status.feed.receivesPermitsOf(sample.name);
    context.wasReentered = m_retakeProbe.takeReentry(sample.name);
    context.renewsQuickly = before != nullptr && before->renewals().count() > 0
                         && m_retakeProbe.confirmsRenewals(*before, m_status.feed.receivesUnlocks);
}

void Tracker::endRound(const Result<>& round)
{
    if (round) {
        m_status.contact = ConnectionState::Live;
        m_status.error.reset();
        m_status.refreshedAt = now();
        if (const auto interruption = m_interruptionDetector.interruption()) {
            m_status.interruption = interruption;
            m_status.interruption->lostLocks = m_eventDetector.lostLocks();
            m_eventDetector.noteInterruption(*m_status.interruption);
        }
        m_interruptionDetector.noteGoodRound();
        if (const auto late = m_table.takeLateLock()) {
            m_writeProbe.probe(*late, writeTimeout());
            m_nodeHealth.askSoon();
        }
    } else {
        m_status.contact =
            round.error().code == ErrorCode::Authentication ? ConnectionState::Rejected : ConnectionState::Lost;
        m_status.error = round.error();
        m_interruptionDetector.noteFailedRound();
    }
    if (m_status.contact == ConnectionState::Rejected)
        stopScan();

    if (m_status.interruption)
        m_status.interruption->lostLocks = m_eventDetector.lostLocks();
    m_status.unreadContended = m_contended.unreadCount();
    m_status.passTime = m_table.passTime();
    m_status.historyError = m_eventLog.error();
    m_readBudget.report(m_status);
    emitEvents(now() - notificationDelay);
    m_scan.noteRound();
    Q_EMIT updated();
}

void Tracker::emitEvents(TimePoint until)
{
    const auto events = m_eventDetector.take(until);
    m_eventLog.setIdle(pollsSlowly());
    m_eventLog.add(events);
    if (!events.isEmpty())
        Q_EMIT happened(events);
}

} // namespace lockscope::inspect
