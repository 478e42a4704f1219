#pragma once

#include "bench/Workloads.h"
#include "lockscope/locks/LockClient.h"

#include <atomic>
#include <memory>
#include <vector>

namespace lockscope::bench {

/// What the contenders did in one run. Any thread may record, each for its own contenders.
class Tally {
public:
    Tally(const Workload& workload, Duration length);

    [[nodiscard]] TimePoint end() const { return m_end; }
    void record(size_t contender, TimePoint asked, TimePoint granted, TimePoint releasing);
    [[nodiscard]] QByteArray toJson() const;

private:
    TimePoint m_end;
    std::vector<qint64> m_served;
    std::array<std::atomic<qint64>, latencyBuckets> m_latencies{};
    std::atomic<qint64> m_heldNanoseconds = 0;
};

/// A workload's clients and their locks, behind one of the two APIs.
class Contenders {
public:
    virtual ~Contenders() = default;
    virtual void run(Tally& tally) = 0;
};

/// `nodes` has the options for each server that the workload needs.
[[nodiscard]] std::unique_ptr<Contenders> awaitingContenders(const Workload& workload,
                                                             const std::vector<LockOptions>& nodes);
[[nodiscard]] std::unique_ptr<Contenders> blockingContenders(const Workload& workload,
                                                             const std::vector<LockOptions>& nodes);

/// For each contender, the locks that it takes in turn. They are drawn beforehand, to keep that out of the figures.
/// `connect` makes a client for one server.
[[nodiscard]] std::vector<std::vector<Lockable>>
drawLocks(const Workload& workload, const std::vector<LockOptions>& nodes,
          const std::function<const LockClient*(const LockOptions&)>& connect);

[[nodiscard]] Terms termsOf(const Workload& workload);

/// A run with a failed call measures nothing.
template <typename T>
T orQuit(Result<T> result)
{
    if (!result)
        qFatal("%s", qPrintable(result.error().message));
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

} // namespace lockscope::bench
