#include "lockscope/inspect/model/Renewals.h"

#include "lockscope/inspect/model/Recent.h"

#include <QVarLengthArray>

namespace lockscope::inspect {

namespace {

constexpr qsizetype stepsKept = 5;

} // namespace

void Renewals::add(const Step& step, bool mayBeSeveral)
{
    ++m_count;
    m_onTime += step.isOnTime ? 1 : 0;
    if (mayBeSeveral && !m_recent.isEmpty())
        return;
    appendKeeping(m_recent, step, stepsKept);
    m_longestStep = std::max(m_longestStep, step.length);
}

std::optional<Duration> Renewals::period() const
{
    QVarLengthArray<Duration, stepsKept> lengths;
    for (const auto& step : m_recent)
        lengths << step.length;
    if (lengths.isEmpty())
        return std::nullopt;
    // The median, since a watchdog's first step can be short, and a step that spans a missed renewal is long.
    std::ranges::sort(lengths);
    return lengths[lengths.size() / 2];
}

Milliseconds Renewals::longestTtl() const
{
    return m_recent.isEmpty() ? 0ms : std::ranges::max(m_recent, {}, &Step::ttl).ttl;
}

bool Renewals::showWatchdog() const
{
    return m_hasOtherCause ? m_onTime >= 2 : m_onTime >= 1 || m_count >= 3;
}

bool Renewals::areSteady() const
{
    const auto usual = period().value_or(0ms);
    const auto regular = std::ranges::count_if(m_recent, [&](const Step& step) {
        return step.followedStillness && std::chrono::abs(step.length - usual) < usual / 4;
    });
    return regular >= 2 && regular >= m_recent.size() - 1;
}

// A watchdog renews at a third of its lease. A busy JVM runs many of them, which may all fall due within a moment.
Duration Renewals::longestPause(Duration lease) const
{
    constexpr Duration quickestOfOneWatchdog = 400ms;
    const auto usual = period().value_or(0ms);
    if (m_hasOtherCause || usual < quickestOfOneWatchdog || !areSteady())
        return std::max(usual, lease / 3);
    return std::max(usual, std::min(std::max<Duration>(m_longestStep, 1s), lease / 3));
}

} // namespace lockscope::inspect
