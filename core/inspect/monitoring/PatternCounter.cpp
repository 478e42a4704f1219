#include "lockscope/inspect/monitoring/PatternCounter.h"

#include "lockscope/inspect/snapshot/Grouping.h"

#include <ranges>

namespace lockscope::inspect {

PatternCounter::Pattern& PatternCounter::patternFor(const QByteArray& name)
{
    constexpr qsizetype longestPattern = 200;
    auto key = patternOf(name);
    if (key.size() > longestPattern || key == "(other)"
        || (m_patterns.size() >= mostPatterns && !m_patterns.contains(key)))
        key.clear();
    auto& pattern = m_patterns.try_emplace(key, Pattern{.figures = {.waiting = 0}}).first->second;
    pattern.usedAt = m_observedAt.value_or(now());
    return pattern;
}

void PatternCounter::add(const QList<ObservedEvent>& events)
{
    for (const auto& event : events) {
        if (!event.endsHold() || event.isOfGuess)
            continue;
        auto& pattern = patternFor(event.name);
        pattern.figures.releases += event.count;
        pattern.steps.back().releases += event.count;
        pattern.steps.back().unannounced += event.kind == EventKind::Gone ? event.count : 0;
    }
}

void PatternCounter::addLock(const TrackedLock& lock)
{
    const auto& state = lock.state();
    auto& [figures, steps, usedAt] = patternFor(state.name);
    figures.held += state.isHeld() ? 1 : 0;
    figures.stuck += lock.isStuck() ? 1 : 0;
    const auto waiting = state.waitingCount();
    if (!waiting) {
        figures.waiting.reset();
        return;
    }
    if (figures.waiting)
        *figures.waiting += *waiting;
    if (!lock.isHeldOnPurpose)
        figures.longestBlocked = std::max(figures.longestBlocked, lock.history.blockedFor().value_or(0s));
    ++steps.back().holds;
    steps.back().contendedHolds += state.hasWaiters() ? 1 : 0;
}

QList<PatternFigures> PatternCounter::observe(const Snapshot& snapshot, TimePoint moment)
{
    const auto passed = moment - std::exchange(m_observedAt, moment).value_or(moment);
    const bool isLive = !snapshot.status.isStaleAt(moment);
    std::erase_if(m_patterns, [moment](const auto& entry) { return moment - entry.second.usedAt > 1h; });
    for (auto& [key, pattern] : m_patterns) {
        pattern.figures = {.waiting = 0, .releases = pattern.figures.releases};
        if (snapshot.status.channelError)
            pattern.figures.waiting.reset();
    }
    for (const auto& lock : snapshot.locks) {
        if (isLive && !lock->state().isGuess && !isUnused(*lock))
            addLock(*lock);
    }

    const bool endsStep = moment >= m_stepEndsAt;
    if (endsStep)
        m_stepEndsAt = moment + PatternFigures::step - 500ms;
    QList<PatternFigures> all;
    for (auto& [key, pattern] : m_patterns) {
        pattern.figures.pattern = key;
        pattern.steps.back().watched += isLive ? passed : 0s;
        all << figuresOf(pattern, snapshot.status.feed);
        if (endsStep)
            pattern.steps.emplace_back();
        if (std::ssize(pattern.steps) > PatternFigures::stepsKept + 1)
            pattern.steps.pop_front();
    }
    return all;
}

PatternFigures PatternCounter::figuresOf(const Pattern& pattern, const FeedStatus& feed)
{
    const auto rateOf = [](const Step& step) { return static_cast<double>(step.releases) / toSeconds(step.watched); };
    auto figures = pattern.figures;
    for (const auto& step : pattern.steps | std::views::take(std::ssize(pattern.steps) - 1))
        figures.trend << (step.watched >= 1s ? rateOf(step) : qQNaN());

    Step recent;
    for (const auto& step : pattern.steps | std::views::reverse | std::views::take(PatternFigures::stepsInRate + 1)) {
        recent.watched += step.watched;
        recent.releases += step.releases;
        recent.unannounced += step.unannounced;
        recent.holds += step.holds;
        recent.contendedHolds += step.contendedHolds;
    }
    recent.watched = std::max<Duration>(recent.watched, 1s);
    figures.releasesPerSecond = rateOf(recent);
    const bool wasDropped =
        feed.droppedAt && now() - *feed.droppedAt < (PatternFigures::stepsInRate + 1) * PatternFigures::step;
    figures.isCounted = feed.receivesReleases() && !wasDropped && recent.unannounced * 10 <= recent.releases;
    if (recent.holds > 0)
        figures.contention = static_cast<double>(recent.contendedHolds) / static_cast<double>(recent.holds);
    return figures;
}

} // namespace lockscope::inspect
