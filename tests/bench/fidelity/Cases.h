#pragma once

#include "lockscope/load/scenario/Scenario.h"

#include <QStringList>

#include <vector>

namespace lockscope::bench {

struct Case {
    /// `hot-10-2`: the shape, the hold and the delay.
    QString id;
    QString title;
    /// Its holds, thinking and back-off are fixed, and its faults are those of nodes.
    load::Scenario scenario;

    /// It is the only one of its batch, and has servers and clients of its own.
    [[nodiscard]] bool runsAlone() const
    {
        return scenario.harmsNodes() || scenario.contenders() > 1000
            || scenario.topology != load::SandboxTopology::Single;
    }
};

/// Cases that run at the same time, which together leave the machine mostly idle.
using Batch = std::vector<Case>;

inline constexpr Milliseconds linkDelay = 2ms;

[[nodiscard]] std::vector<Batch> allBatches();
/// For Fidelity.java.
[[nodiscard]] QByteArray requestOf(const Case& one, int seed, const QStringList& urls);

} // namespace lockscope::bench
