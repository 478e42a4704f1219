#pragma once

#include "soak/Crowd.h"

namespace lockscope::testing {

/// Judges a crowd by the times that its contenders noted, and forgets what it has judged.
class Referee {
public:
    explicit Referee(Crowd& crowd)
        : m_crowd(crowd)
    {
    }

    /// A server may have forgotten locks between these moments.
    void noteLossOfData(TimePoint from, TimePoint to) { m_losses.emplace_back(from, to); }

    /// Waits until everyone has had a new turn, and yields those who had none, and the overlaps that have no excuse.
    [[nodiscard]] QStringList awaitEveryone();

    [[nodiscard]] QString summary() const;

private:
    [[nodiscard]] QStringList judgeEntriesBefore(TimePoint moment);
    [[nodiscard]] bool isExcused(const Stay& first, const Stay& second) const;

    Crowd& m_crowd;
    std::vector<Stay> m_stays;
    std::vector<std::pair<TimePoint, TimePoint>> m_losses;
    TimePoint m_judgedUntil;
    qint64 m_judged = 0;
    qint64 m_excused = 0;
    Duration m_longestRound{};
};

} // namespace lockscope::testing
