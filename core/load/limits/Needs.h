#pragma once

#include "lockscope/load/scenario/Scenario.h"

namespace lockscope::load {

struct SweepPlan;
struct Target;

/// The most that a run takes of any one node, with all of its shards. docs/scenarios.md gives the method.
struct Needs {
    /// To each primary.
    qint64 connections = 0;
    /// To a node that is only asked where the primaries are, such as a sentinel.
    qint64 discoveryConnections = 0;
    /// That exist at the same time.
    qint64 keys = 0;
    /// On each primary, those of the connections included.
    qint64 bytes = 0;

    /// What one of so many shards takes.
    [[nodiscard]] Needs shareOf(int shards) const;
};

[[nodiscard]] Needs needsOf(const Scenario& scenario, const Target& target);
/// The most that any step takes, which need not be the last.
[[nodiscard]] Needs needsOf(const SweepPlan& plan, const Target& target);

} // namespace lockscope::load
