#include "lockscope/inspect/tracking/ReadBudget.h"

namespace lockscope::inspect {

namespace {

/// About 2 % of a core. Past 10,000 locks it grows, so that each is still read within a default lease.
constexpr double usualCommandRate = 9'000;
constexpr double highestCommandRate = 27'000;

/// The server's time for each, as the watching benchmark finds it on a current processor.
constexpr Duration commandCost = 2us;
constexpr Duration scannedKeyCost = 1us;
constexpr Duration messageCost = 3us;

} // namespace

void ReadBudget::noteLatency(Duration latency)
{
    constexpr size_t remembered = 600;
    constexpr qsizetype recent = 5;
    constexpr Duration jitter = 5ms;
    constexpr double slowest = 8;

    m_latencies.push_front(latency);
    if (m_latencies.size() > remembered)
        m_latencies.pop_back();
    if (std::ssize(m_latencies) < recent)
        return;
    // The median, since one slow answer may be our own delay.
    std::vector<Duration> latest(m_latencies.begin(), m_latencies.begin() + recent);
    std::ranges::sort(latest);
    m_slowdown = std::clamp(toSeconds(latest[recent / 2] - bestLatency()) / toSeconds(jitter), 1.0, slowest);
}

Duration ReadBudget::roundInterval(qsizetype locks) const
{
    return locks <= fewLocks ? 100ms : 250ms;
}

qint64 ReadBudget::allowance(qsizetype locks) const
{
    const double rate = std::clamp(0.9 * static_cast<double>(locks), usualCommandRate, highestCommandRate);
    return qRound64(rate / m_slowdown * toSeconds(roundInterval(locks)));
}

void ReadBudget::noteCommand(const redis::Command& command)
{
    ++m_commands;
    // A first page may be all of a small database.
    if (command.name() == "SCAN" && command.words().at(1) != "0")
        m_scannedKeys += command.words().at(3).toLongLong();
}

void ReadBudget::report(Status& status)
{
    status.slowdown = m_slowdown;
    const auto span = now() - m_countingSince;
    if (span < 1s)
        return;
    const auto cost = m_commands * commandCost + m_scannedKeys * scannedKeyCost + m_messages * messageCost;
    status.commandsPerSecond = static_cast<double>(m_commands) / toSeconds(span);
    status.serverShare = std::min(toSeconds(cost) / toSeconds(span), 1.0);
    m_countingSince += span;
    m_commands = m_scannedKeys = m_messages = 0;
}

} // namespace lockscope::inspect
