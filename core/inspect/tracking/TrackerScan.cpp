// How a Tracker finds the locks that nobody waits for.

#include "lockscope/inspect/tracking/Tracker.h"

namespace lockscope::inspect {

namespace {

/// Someone is waiting for the first pass. Later ones only catch up with new locks that nobody waits for.
constexpr double firstPassShare = 0.25;
constexpr double laterPassShare = 0.015;
/// While many locks last only for seconds.
constexpr double turnoverShare = 0.07;

constexpr Duration restAfterScan = 500ms;
constexpr Duration restAfterFailedScan = 2s;

/// Whoever names the keys wants them all read.
Eviction keysToSpare(const QByteArray& match, const NodeReport& nodes)
{
    return match.count('*') == match.size() ? nodes.evictionByUse : Eviction::None;
}

} // namespace

void Tracker::stopScan()
{
    m_scanStop.request_stop();
    m_status.scan.phase = ScanStatus::Phase::Stopped;
    m_status.scan.timeLeft.reset();
    m_status.scan.error.reset();
}

void Tracker::startScan()
{
    std::exchange(m_scanStop, std::stop_source()).request_stop();
    m_scope.spawn(keepScanning(m_scanStop.get_token()));
}

bool Tracker::isRushing() const
{
    const auto& scan = m_status.scan;
    return !m_options.paced && scan.phase == ScanStatus::Phase::Scanning && scan.completedPasses == 0 && !scan.error;
}

Task<> Tracker::keepScanning(std::stop_token stop)
{
    auto& status = m_status.scan;
    double share = firstPassShare;
    while (!stop.stop_requested()) {
        status.phase = ScanStatus::Phase::Scanning;
        status.progress = 0;
        // Locks with waiters come first, and so does knowing the nodes.
        if (m_status.contact != ConnectionState::Live) {
            co_await m_roundEnded.wait(m_scheduler, never, stop);
            continue;
        }
        LockScan scan{.match = m_options.match, .serverShare = isRushing() ? 1 : share};
        scan.shareInTurnover = std::max(scan.serverShare, turnoverShare);
        scan.spared = keysToSpare(m_options.match, m_status.nodes);
        scan.asksIdleTimes = status.completedPasses == 0;
        scan.isKnown = [this](const QByteArray& name) { return m_table.find(name) != nullptr; };
        scan.found = [this](LockState lock) {
            const auto name = lock.name;
            m_table.record(name, std::move(lock));
        };
        scan.progressed = [&](double progress, std::optional<Duration> timeLeft) {
            if (stop.stop_requested())
                return;
            status.progress = progress;
            status.timeLeft = timeLeft;
        };
        const auto pass = co_await scanForLocks(m_reader, scan, stop);
        if (stop.stop_requested())
            break;

        status.phase = ScanStatus::Phase::Resting;
        status.timeLeft.reset();
        status.error = pass ? std::nullopt : std::optional(pass.error());
        if (pass) {
            ++status.completedPasses;
            m_lastPass = *pass;
            status.estimateIfBehind = pass->estimateIfFarMoreThan(m_table.heldCount());
            status.unreadableKeys = pass->unreadableKeys;
            status.skippedKeys = pass->skippedKeys;
            status.skippedPatterns = pass->skippedPatterns;
            status.fencingCounters = pass->fencingCounters;
            status.leftoverQueues = pass->leftoverQueues;
        }
        // While a node is down every pass fails, and the others must not pay for that.
        if (pass || m_status.nodes.isCluster())
            share = laterPassShare;
        if (!isResting())
            Q_EMIT updated();
        const auto usualRest = isResting() ? 2 * restingInterval : restAfterScan;
        const auto rest = m_lastPass.showsTurnover() ? 0ms : usualRest;
        co_await sleepFor(m_scheduler, pass ? rest : restAfterFailedScan, stop);
    }
}

} // namespace lockscope::inspect
