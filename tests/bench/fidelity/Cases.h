#pragma once

#include "lockscope/base/Time.h"

#include <QStringList>

#include <vector>

namespace lockscope::bench {

/// Sixteen contenders in closed loops.
struct Shape {
    const char* id;
    const char* title;
    /// A group for each.
    QStringList kinds;
    int keys = 1;
    int take = 1;
    bool isSorted = true;
    int thinkInHolds = 0;

    [[nodiscard]] int clientsInAGroup() const { return 4 / static_cast<int>(kinds.size()); }
    static constexpr int threads = 4;
};

struct Case {
    Shape shape;
    Milliseconds hold;
    Milliseconds rtt;

    [[nodiscard]] QString id() const { return QString("%1-%2-%3").arg(shape.id).arg(hold.count()).arg(rtt.count()); }
    [[nodiscard]] Milliseconds think() const { return hold * shape.thinkInHolds; }
};

/// Cases that run at the same time, which together leave the machine mostly idle.
struct Batch {
    std::vector<Case> cases;
    Milliseconds length;
};

inline constexpr Milliseconds linkDelay = 2ms;

[[nodiscard]] std::vector<Batch> allBatches();

[[nodiscard]] QByteArray scenarioFileOf(const Case& one, Milliseconds length, int seed);
/// For Fidelity.java.
[[nodiscard]] QByteArray requestOf(const Case& one, Milliseconds length, int seed, const QString& url);

} // namespace lockscope::bench
