#include "lockscope/inspect/tracking/Tracker.h"

#include "lockscope/inspect/model/Glob.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

constexpr Duration shortestRetryPause = 250ms;
constexpr Duration longestRetryPause = 2s;
/// What an answer may take beyond the usual, before the server or this process is taken to have stood still.
constexpr Duration toleratedDelay = 500ms;
/// Events wait this long for a push that explains them.
constexpr Duration pushDelay = 80ms;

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
    , m_table({.longHeld = m_options.rules.longHeld, .timeToSubscribe = m_options.listens ? 500ms : 0ms},
              m_eventDetector)
    , m_eventLog(m_options.historyFile)
    , m_feed(*m_client, m_status.feed, m_options.feedBudget)
    , m_scope(scheduler)
    , m_nodeHealth(*m_client, m_status.nodes, m_scope)
    , m_writeProbe(scheduler, m_options.server, m_scope)
    , m_retakeProbe(*m_client, m_scope, [this](const LockState& look) { m_table.record(look.name, look); })
{
    connect(&m_client->link(), &redis::Link::commandSent, this,
            [this](const redis::Command& command) { m_readBudget.noteCommand(command); });
    connect(&m_feed, &Feed::releaseHeard, this, &Tracker::hearRelease);
    connect(&m_feed, &Feed::permitHeard, this, &Tracker::hearPermit);
    connect(&m_feed, &Feed::unlockHeard, this, [this](const QByteArray& name) {
        m_readBudget.noteMessage();
        m_table.noteUnlock(name);
    });
    connect(&m_feed, &Feed::changeHeard, this, &Tracker::hearChange);
    connect(&m_feed, &Feed::evictionHeard, this, &Tracker::hearEviction);
    if (!m_options.tellsEvents)
        m_eventDetector.mute();
    m_scope.spawn(keepReading());
    if (m_options.discovery == DiscoveryScope::Scan)
        startScan();
}

Tracker::~Tracker()
{
    blockSignals(true);
    breakOff();
    m_scope.join();
}

Task<> Tracker::close()
{
    breakOff();
    return m_scope.drain();
}

void Tracker::breakOff()
{
    if (m_scope.isStopping())
        return;
    m_table.giveUpOnReleases(never);
    tell(never);
    m_eventLog.flush();
    m_status.historyError = m_eventLog.error();

    blockSignals(true);
    m_scanStop.request_stop();
    m_scope.stop();
    m_client->link().cut();
    m_writeProbe.breakOff();
}

Snapshot Tracker::snapshot() const
{
    Snapshot snapshot{.status = m_status,
                      .events = m_eventLog.latest(),
                      .hottest = correctedForDrop(m_eventLog.hottest(), m_status.feed)};
    m_table.describeIn(snapshot);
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

bool Tracker::isResting() const
{
    return m_isIdle && !m_table.focus() && m_table.size() <= ReadBudget::fewLocks;
}

void Tracker::setFormats(const RuleTable& formats)
{
    m_reader.setRules(formats);
    // What was a guess may be certain now, and a deadline does not tell that.
    m_table.noteBreak();
    m_status.scan.completedPasses = 0;
    startScan();
}

void Tracker::hearRelease(const QByteArray& channel)
{
    m_readBudget.noteMessage();
    const auto names = keys::namesOfChannel(channel);
    const auto wasHeld = [this](const QByteArray& name) {
        const auto known = m_table.find(name);
        return known && (known->history.lastHeldAt() || (m_table.focus() && m_table.focus()->name == name));
    };
    if (const auto known = std::ranges::find_if(names, wasHeld); known != names.end())
        m_table.noteRelease(*known);
    else if (!names.isEmpty() && m_options.discovery != DiscoveryScope::FocusOnly
             && matchesGlob(names.first(), m_options.match))
        m_table.noteRelease(names.first());
}

void Tracker::hearPermit(const QByteArray& channel)
{
    m_readBudget.noteMessage();
    for (const auto& name : keys::namesOfChannel(channel)) {
        if (const auto known = m_table.find(name); known && known->state().kind == Kind::Semaphore)
            m_table.noteRelease(name);
    }
}

void Tracker::hearChange(const QByteArray& key)
{
    m_readBudget.noteMessage();
    // Among many locks, the renewals of the known ones would use up what is meant for new ones.
    const bool hasItsTurn = m_table.size() > ReadBudget::fewLocks && m_table.isHeld(key);
    if (!hasItsTurn && !m_changed.contains(key) && matchesGlob(key, m_options.match) && !m_scope.isStopping()
        && m_looksAtOnce.admit())
        m_scope.spawn(lookAtOnce(key));
}

void Tracker::hearEviction(const QByteArray& key)
{
    m_readBudget.noteMessage();
    if (!m_eventDetector.explainAsEvicted(key) && m_table.find(key))
        m_eventDetector.expectEviction(key);
}

Task<> Tracker::keepReading()
{
    auto retryPause = shortestRetryPause;
    // The focus is set right after construction.
    co_await sleepFor(m_scheduler, 0s);
    while (!m_scope.isStopping() && m_status.contact != ConnectionState::Rejected) {
        const auto startedAt = now();
        const bool isGlance = m_options.discovery == DiscoveryScope::FocusOnly && m_table.focus()
                           && m_status.contact == ConnectionState::Connecting;
        auto reading = isGlance ? glance(m_table.focus()->name) : readRound();
        const auto round = co_await reading;
        report(round);

        // However slow the server is, it gets as long a rest as the round took.
        const auto took = now() - startedAt;
        const auto usual = m_readBudget.roundInterval(m_table.size());
        // Only looks on both sides of a deadline show that a lease ran out.
        const auto interval =
            isResting() ? std::clamp<Duration>(m_table.shortestTtl() - usual / 2, usual, restingInterval) : usual;
        const auto rest = round ? std::max(interval - took, std::min<Duration>(took, 1s)) : retryPause;
        retryPause = round ? shortestRetryPause : std::min(retryPause * 2, longestRetryPause);
        m_interruptionDetector.expectAnswerWithin(rest + toleratedDelay + 4 * m_readBudget.bestLatency());
        co_await m_focusChanged.wait(m_scheduler, now() + rest, m_scope.stopToken());
    }
}

Task<Result<>> Tracker::glance(QByteArray name)
{
    auto nodeHealth = m_nodeHealth.call();
    auto listing = findNewlyContended();
    auto state = co_await lookUp(name);
    const auto listed = co_await listing;
    const auto called = co_await nodeHealth;
    if (!called)
        co_return fail(called.error());
    if (!listed || (!state && !concernsOneKey(state.error())))
        co_return co_await readRound();
    m_table.noteBreak();
    beginRound();
    m_table.record(name, std::move(state));
    co_return Result<>();
}

Task<Result<>> Tracker::readRound()
{
    const auto nodesChanged = co_await m_nodeHealth.call();
    if (!nodesChanged)
        co_return fail(nodesChanged.error());
    if (*nodesChanged || m_status.readError)
        m_table.noteBreak();
    beginRound();

    if (auto listed = co_await findNewlyContended(); !listed)
        co_return listed;
    auto names = chooseNames();
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());

    qsizetype readCount = 0;
    auto read = co_await readAll(std::move(names), readCount);
    m_status.readError.reset();
    if (read || !m_status.nodes.isCluster() || readCount == 0)
        co_return read;
    m_status.readError = read.error();
    co_return Result<>();
}

void Tracker::beginRound()
{
    m_readBudget.noteLatency(m_nodeHealth.latency());
    if (m_interruptionDetector.noteAnswer() || m_writeProbe.takePause() || m_status.contact == ConnectionState::Lost)
        m_table.noteBreak();
    if (const auto restart = m_nodeHealth.takeRestart())
        m_interruptionDetector.noteRestart(*restart);
    m_interruptionDetector.noteRollCall(m_status.nodes);
    if (const auto& interruption = m_interruptionDetector.interruption())
        m_eventDetector.setInterruptedAt(now(), interruption->restart);
    if (m_options.listens)
        listen();

    m_status.nodes.holdsBackWrites = m_writeProbe.isHeldBack();
    m_table.beginRound({
        .startedAt = now(),
        .hearsReleases = m_status.feed.hearsReleases(),
        .mayBePaused = m_writeProbe.isUnanswered(),
        .refusesWrites = m_status.nodes.refusesRenewals(),
        .trustsIdleTimes = !m_status.nodes.idleTimesMayBeStale,
        .addDetails = std::bind_front(&Tracker::addDetails, this),
        .isDiscovered = m_status.scan.completedPasses > 0,
        .sharesChannels = !m_status.nodes.otherDatabases.isEmpty(),
    });
}

void Tracker::listen()
{
    const bool isOneName = m_options.discovery == DiscoveryScope::FocusOnly && m_table.focus();
    m_feed.tend(isOneName ? redis::literalPattern(m_table.focus()->name) : m_options.match);
    m_feed.trackEvictions(m_status.nodes);
    if (m_options.discovery == DiscoveryScope::Scan)
        m_feed.trackKeys(m_status.nodes, m_options.match);
    if (m_table.hasSeenRenewal())
        m_feed.trackUnlocks(m_status.nodes);
    if (!m_table.semaphores().isEmpty()) {
        m_feed.trackPermits();
        m_feed.trackSemaphores(m_status.nodes, m_table.semaphores());
    }
    m_retakeProbe.examine(m_table.suspects());
    // A pause of writes counts those that it holds back as blocked.
    if (m_writeProbe.isHeldBack() || (m_status.nodes.hasBlockedClients && now() >= m_writeProbeDue)) {
        m_writeProbeDue = now() + 5s;
        m_writeProbe.ask("lockscope", toleratedDelay / 2 + 4 * m_readBudget.bestLatency());
    }
}

void Tracker::addDetails(SampleContext& around, const LockState& look, const LockHistory* before)
{
    if (look.kind == Kind::Semaphore)
        around.hearsReleases = m_status.feed.hearsPermitsOf(look.name);
    around.wasReentered = m_retakeProbe.takeReentry(look.name);
    around.renewsQuickly = before != nullptr && before->renewals().count() > 0
                        && m_retakeProbe.vouchesFor(*before, m_status.feed.hearsUnlocks);
}

void Tracker::report(const Result<>& round)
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
            m_writeProbe.ask(*late, toleratedDelay / 2 + 4 * m_readBudget.bestLatency());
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
    m_status.scan.estimateIfBehind = m_lastPass.estimateIfFarMoreThan(m_table.heldCount());
    m_status.unreadContended = m_newlyContended.size();
    m_status.passTime = m_table.passTime();
    m_status.historyError = m_eventLog.error();
    m_readBudget.report(m_status);
    tell(now() - pushDelay);
    m_roundEnded.notify();
    Q_EMIT updated();
}

void Tracker::tell(TimePoint until)
{
    const auto events = m_eventDetector.take(until);
    m_eventLog.setResting(isResting());
    m_eventLog.add(events);
    if (!events.isEmpty())
        Q_EMIT happened(events);
}

} // namespace lockscope::inspect
