#include "soak/Referee.h"

#include "lockscope/base/text/Units.h"
#include "support/Testing.h"

#include <set>

namespace lockscope::testing {

QStringList Referee::awaitEveryone()
{
    constexpr auto patience = 90s;
    const auto start = now();
    std::set<size_t> served;
    while (served.size() < m_crowd.contenders().size() && now() < start + patience) {
        letPass(500ms);
        for (const auto& stay : m_crowd.takeStays()) {
            m_stays.push_back(stay);
            if (stay.entered > start)
                served.insert(stay.contender);
        }
    }
    m_longestRound = std::max(m_longestRound, now() - start);

    // Whoever was inside at the start has come out since, so nothing up to then is missing.
    auto complaints = judgeEntriesBefore(start);
    for (size_t index = 0; index < m_crowd.contenders().size(); ++index) {
        if (!served.contains(index))
            complaints << m_crowd.contenders()[index].label() + " is stuck";
    }
    return complaints;
}

QStringList Referee::judgeEntriesBefore(TimePoint moment)
{
    QStringList complaints;
    const auto& contenders = m_crowd.contenders();
    std::ranges::sort(m_stays, {}, &Stay::entered);
    for (auto first = m_stays.begin(); first != m_stays.end(); ++first) {
        for (auto second = first + 1; second != m_stays.end() && second->entered < first->left; ++second) {
            const auto& inside = contenders[first->contender];
            const auto& intruder = contenders[second->contender];
            if (second->entered < m_judgedUntil || second->entered >= moment || !inside.excludes(intruder))
                continue;
            if (isExcused(*first, *second))
                ++m_excused;
            else
                complaints << QString("%1 entered %2 after %3, which stayed for %4")
                                  .arg(intruder.label(), formatDuration(second->entered - first->entered),
                                       inside.label(), formatDuration(first->left - first->entered));
        }
    }
    m_judged += static_cast<qint64>(std::erase_if(m_stays, [&](const Stay& stay) { return stay.left < moment; }));
    m_stays.shrink_to_fit();
    m_judgedUntil = moment;
    return complaints;
}

/// Only if a server can have lost one grant before it made the other.
bool Referee::isExcused(const Stay& first, const Stay& second) const
{
    return std::ranges::any_of(m_losses, [&](const auto& loss) {
        return std::min(first.asked, second.asked) < loss.second && loss.first < second.entered;
    });
}

QString Referee::summary() const
{
    return QString("%1 holds, %2 overlaps that a lost lock explains, at most %3 until all had a turn")
        .arg(formatCount(m_judged), formatCount(m_excused), formatDuration(m_longestRound));
}

} // namespace lockscope::testing
