// How a Tracker finds the locks that nobody waits for.

#include "lockscope/inspect/KeyScan.h"
#include "lockscope/inspect/Tracker.h"

namespace lockscope::inspect {

namespace {

constexpr Duration shortestScanRest = 500ms;
constexpr Duration restAfterFailedScan = 2s;

} // namespace

void Tracker::stopScan()
{
    m_scanStop.request_stop();
    m_status.scan.phase = ScanStatus::Phase::Stopped;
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
    while (!stop.stop_requested()) {
        status.phase = ScanStatus::Phase::Scanning;
        status.progress = 0;
        // Locks with waiters come first, and so does knowing the nodes.
        if (m_status.contact != Contact::Live) {
            co_await m_roundEnded.wait(m_clock, never, stop);
            continue;
        }
        const auto startedAt = now();
        qint64 unreadable = 0;
        KeyScan scan{.match = m_options.match, .paced = !isRushing()};
        scan.visit = [&](QByteArrayList names, double progress) {
            if (!stop.stop_requested())
                status.progress = progress;
            return admit(std::move(names), unreadable);
        };
        const auto pass = co_await scanHashes(*m_client, scan, stop);
        if (stop.stop_requested())
            break;

        status.phase = ScanStatus::Phase::Resting;
        status.error = pass ? std::nullopt : std::optional(pass.error());
        if (pass) {
            ++status.completedPasses;
            status.unreadableKeys = unreadable;
        }
        Q_EMIT updated();
        const auto rest = std::clamp<Duration>(now() - startedAt, pass ? shortestScanRest : restAfterFailedScan, 1min);
        co_await sleepFor(m_clock, rest, stop);
    }
}

Task<Result<>> Tracker::admit(QByteArrayList names, qint64& unreadable)
{
    names.removeIf([this](const QByteArray& name) { return m_table.find(name) != nullptr; });
    auto sifted = co_await m_reader.sift(std::move(names));
    if (!sifted)
        co_return fail(sifted.error());
    unreadable += sifted->unreadable;
    co_return co_await readAll(std::move(sifted->likelyLocks));
}

} // namespace lockscope::inspect
