#pragma once

#include "lockscope/load/run/Run.h"
#include "lockscope/load/scenario/SweepPlan.h"

namespace lockscope::load {

struct SweepResult {
    SweepPlan plan;
    /// Of the plan's steps, in order, as far as the sweep came. While it goes on, the last is the run in progress.
    std::vector<RunResult> runs;
    bool finished = false;

    /// Whether a step ran to its end, so that its verdict counts.
    [[nodiscard]] bool isComplete(size_t step) const;
    [[nodiscard]] bool isComplete() const;
    /// The step with the highest value that passed, or a search's nearest to the limit.
    [[nodiscard]] std::optional<size_t> highestPassing() const;
    /// The first step in which the checker found a violation.
    [[nodiscard]] std::optional<size_t> firstUnsafe() const;
    /// Every step ran, one of them passed, and none was unsafe. To a search, an unsafe value is one that fails.
    [[nodiscard]] bool passed() const;
};

/// Why one of a plan's steps cannot run on a target, if so.
[[nodiscard]] Result<> validate(const SweepPlan& plan, const Target& target);

/// Runs the steps of a plan one after another. It ends early if one of them breaks off.
class Sweep : public QObject {
    Q_OBJECT

public:
    Sweep(SweepPlan plan, Target target);

    /// Call it once.
    void start();
    /// Ends the present step as Run::stop() does, and skips the rest.
    void stop();
    /// As Run::noteForcedRelease(), for the present step.
    void noteForcedRelease(const QByteArray& name) { m_run->noteForcedRelease(name); }

    /// Of all steps.
    [[nodiscard]] const QByteArray& prefix() const { return m_run->prefix(); }

Q_SIGNALS:
    void progressed(const lockscope::load::SweepResult& soFar);
    void finished(const lockscope::load::SweepResult& result);

private:
    void conclude(const RunResult& run);

    SweepResult m_result;
    Target m_target;
    std::unique_ptr<Run> m_run;
    bool m_isStopping = false;
};

} // namespace lockscope::load
