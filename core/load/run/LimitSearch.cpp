#include "lockscope/load/run/LimitSearch.h"

#include <map>

namespace lockscope::load {

namespace {

constexpr int runsAtAnEdge = 3;
/// In candidates.
constexpr int widthOfAnswer = 2;

/// The outcomes so far. A place counts candidates from the end of the range that passes.
class Evidence {
public:
    struct Tally {
        int runs = 0;
        size_t lastStep = 0;
    };

    explicit Evidence(const SweepResult& search)
        : m_candidates(search.plan.candidates)
    {
        if (search.isComplete(1)) {
            const auto& [low, high] = std::tie(search.runs[0], search.runs[1]);
            // If both pass, the limit lies beyond the one that waited longer.
            m_descends = high.passed && (!low.passed || low.waits.quantile(0.99) > 2 * high.waits.quantile(0.99) + 1ms);
        }
        for (size_t step = 0; search.isComplete(step); ++step) {
            const auto candidate =
                std::ranges::find(m_candidates, search.plan.steps[step].position, &SweepStep::position);
            const int place = turned(static_cast<int>(candidate - m_candidates.begin()));
            tallies[place] = {tallies[place].runs + 1, step};
            if (search.runs[step].passed)
                lastPass = std::max(lastPass, std::optional(place));
            else
                firstFailure = std::min(firstFailure.value_or(place), place);
        }
        for (const auto& [place, tally] : tallies) {
            if (!firstFailure || place < *firstFailure)
                passes = place;
            if (!fails && place > lastPass)
                fails = place;
        }
    }

    /// Each repeat of a value has the next seed.
    [[nodiscard]] SweepStep stepAt(int place) const
    {
        auto step = m_candidates[turned(place)];
        const auto repeats = tallies.contains(place) ? tallies.at(place).runs : 0;
        step.scenario.seed = static_cast<qint64>(static_cast<quint64>(*step.scenario.seed) + repeats);
        return step;
    }

    std::map<int, Tally> tallies;
    std::optional<int> lastPass;
    std::optional<int> firstFailure;
    std::optional<int> passes;
    std::optional<int> fails;

private:
    [[nodiscard]] int turned(int index) const
    {
        return m_descends ? static_cast<int>(m_candidates.size()) - 1 - index : index;
    }

    const std::vector<SweepStep>& m_candidates;
    bool m_descends = false;
};

} // namespace

Limit limitOf(const SweepResult& search)
{
    const Evidence evidence(search);
    const auto stepOf = [&](std::optional<int> place) {
        return place ? std::optional(evidence.tallies.at(*place).lastStep) : std::nullopt;
    };
    const auto isRepeated = [&](std::optional<int> place) {
        return !place || evidence.tallies.at(*place).runs >= runsAtAnEdge;
    };
    return {stepOf(evidence.passes), stepOf(evidence.fails), isRepeated(evidence.passes) && isRepeated(evidence.fails)};
}

std::optional<SweepStep> nextStepOf(const SweepResult& search)
{
    if (search.plan.steps.size() >= mostSearchRuns)
        return std::nullopt;
    const Evidence seen(search);
    // The last runs are kept for repeats, since a wide answer that holds is better than a narrow one that may not.
    const bool mayNarrow = std::ssize(search.plan.steps) < mostSearchRuns - 3 * runsAtAnEdge;
    if (mayNarrow && (!seen.passes || !seen.fails || *seen.fails - *seen.passes > widthOfAnswer)) {
        // Between the two lie the values that went both ways.
        for (const auto& [from, to] :
             {std::pair(seen.passes, seen.firstFailure), std::pair(seen.lastPass, seen.fails)}) {
            if (from && to && *to - *from > 1)
                return seen.stepAt((*from + *to) / 2);
        }
    }
    for (const auto edge : {seen.passes, seen.fails}) {
        if (edge && seen.tallies.at(*edge).runs < runsAtAnEdge && seen.lastPass)
            return seen.stepAt(*edge);
    }
    return std::nullopt;
}

} // namespace lockscope::load
