#include "lockscope/inspect/tracking/ScanLoop.h"

namespace lockscope::inspect {

namespace {

/// Someone is waiting for the first pass. Later ones only catch up with new locks that nobody waits for.
constexpr double firstPassShare = 0.25;
constexpr double laterPassShare = 0.015;
/// While many locks last only for seconds.
constexpr double turnoverShare = 0.07;

constexpr Duration restAfterScan = 500ms;
constexpr Duration restWhileIdle = 2s;
constexpr Duration restAfterFailedScan = 2s;

/// With a name pattern, every matching key is read.
Eviction keysToSpare(const QByteArray& match, const NodeReport& nodes)
{
    return match.count('*') == match.size() ? nodes.evictionByUse : Eviction::None;
}

} // namespace

ScanLoop::ScanLoop(const WatchOptions& options, LockReader& reader, TrackedLocks& table, Status& status, Scope& scope,
                   std::function<bool()> isIdle)
    : m_options(options)
    , m_reader(reader)
    , m_table(table)
    , m_status(status)
    , m_scope(scope)
    , m_isIdle(std::move(isIdle))
{
}

void ScanLoop::start()
{
    std::exchange(m_stop, std::stop_source()).request_stop();
    m_scope.spawn(run(m_stop.get_token()));
}

void ScanLoop::stop()
{
    cancel();
    m_status.scan.phase = ScanPhase::Stopped;
    m_status.scan.timeLeft.reset();
    m_status.scan.error.reset();
}

void ScanLoop::noteRound()
{
    m_status.scan.estimateIfBehind = m_lastPass.estimateIfFarMoreThan(m_table.heldCount());
    m_roundEnded.notify();
}

bool ScanLoop::isUnpaced() const
{
    const auto& scan = m_status.scan;
    return !m_options.paced && scan.phase == ScanPhase::Scanning && scan.completedPasses == 0 && !scan.error;
}

Task<> ScanLoop::run(std::stop_token stop)
{
    auto& scheduler = m_reader.probe().client().scheduler();
    double share = firstPassShare;
    while (!stop.stop_requested()) {
        m_status.scan.phase = ScanPhase::Scanning;
        m_status.scan.progress = 0;
        // The nodes and the locks with waiters are found first.
        if (m_status.contact != ConnectionState::Live) {
            co_await m_roundEnded.wait(scheduler, never, stop);
            continue;
        }

        auto scanning = scanForLocks(m_reader, nextPass(share, stop), stop);
        const auto pass = co_await scanning;
        if (stop.stop_requested())
            break;
        recordPass(pass);
        // While a node is down every pass fails, and the other nodes must not stay under the first pass's load.
        if (pass || m_status.nodes.isCluster())
            share = laterPassShare;
        if (!m_isIdle())
            Q_EMIT passEnded();

        const auto usualRest = m_isIdle() ? restWhileIdle : restAfterScan;
        const auto rest = m_lastPass.showsTurnover() ? 0ms : usualRest;
        co_await sleepFor(scheduler, pass ? rest : restAfterFailedScan, stop);
    }
}

LockScan ScanLoop::nextPass(double serverShare, const std::stop_token& stop)
{
    LockScan scan{.match = m_options.match, .serverShare = isUnpaced() ? 1 : serverShare};
    scan.shareInTurnover = std::max(scan.serverShare, turnoverShare);
    scan.spared = keysToSpare(m_options.match, m_status.nodes);
    scan.asksIdleTimes = m_status.scan.completedPasses == 0;
    scan.isKnown = [this](const QByteArray& name) { return m_table.find(name) != nullptr; };
    scan.found = [this](LockState lock) {
        const auto name = lock.name;
        m_table.record(name, std::move(lock));
    };
    scan.progressed = [this, stop](double progress, std::optional<Duration> timeLeft) {
        if (stop.stop_requested())
            return;
        m_status.scan.progress = progress;
        m_status.scan.timeLeft = timeLeft;
    };
    return scan;
}

void ScanLoop::recordPass(const Result<ScanTally>& pass)
{
    auto& status = m_status.scan;
    status.phase = ScanPhase::Resting;
    status.timeLeft.reset();
    status.error = pass ? std::nullopt : std::optional(pass.error());
    if (!pass)
        return;
    ++status.completedPasses;
    m_lastPass = *pass;
    status.estimateIfBehind = pass->estimateIfFarMoreThan(m_table.heldCount());
    status.unreadableKeys = pass->unreadableKeys;
    status.skippedKeys = pass->skippedKeys;
    status.skippedPatterns = pass->skippedPatterns;
    status.fencingCounters = pass->fencingCounters;
    status.leftoverQueues = pass->leftoverQueues;
}

} // namespace lockscope::inspect
