#pragma once

#include "lockscope/load/analysis/RunResult.h"
#include "lockscope/load/limits/Needs.h"
#include "lockscope/load/scenario/Shard.h"
#include "lockscope/redis/Server.h"

#include <QObject>

#include <memory>

namespace lockscope::load {

struct Trace;

/// Where a run takes its locks.
struct Target {
    /// Nothing makes the run start a sandbox of its own.
    std::optional<redis::Server> server;
    /// Whether `server` is a sandbox. If the scenario needs more nodes, the run starts them beside it.
    bool isSandbox = false;
    /// What every name starts with. Nothing draws one that no other run has, or makes it from a shard's run id.
    std::optional<QByteArray> prefix;
    /// How many threads carry the clients. Nothing takes one for each processor.
    std::optional<int> workers;
    /// How long the run goes on without a primary that another node could replace. Sentinel's default is to wait 30 s.
    Duration outageLimit = 1min;
    /// Makes the run one of several that share the scenario's clients. It needs a `server`.
    std::optional<Shard> shard;
    /// How long a shard waits for the others to appear.
    Duration shardPatience = 2min;
    /// What `server` must be able to spare for the run to start. Nothing works it out from the scenario.
    std::optional<Needs> needs;
    /// Keeps a Trace, at the cost of a second command after each one that a client sends. For small runs.
    bool isTraced = false;
    /// After the result, its keys, its sandbox and its clients' watchdogs stay until stop(). Not for shards.
    bool lingers = false;
    /// Nobody reads its figures, so once it is under way they are taken only every few seconds.
    bool isUnwatched = false;
};

/// Why a scenario cannot run on a target, if so. It needs no network, and Run::start() checks it too.
[[nodiscard]] Result<> validate(const Scenario& scenario, const Target& target);
/// Why a fault cannot befall a run of that scenario on that target, if so.
[[nodiscard]] Result<> validate(const Fault& fault, const Scenario& scenario, const Target& target);

/// One load test. All work is done on threads of its own: no call but the destructor waits for them or the network.
class Run : public QObject {
    Q_OBJECT

public:
    Run(Scenario scenario, Target target);
    /// Stops the run and waits for its clean-up, with no more signals. After closed() that takes no time.
    ~Run() override;

    /// Call it once. Whatever goes wrong, an invalid scenario included, is reported by finished().
    void start();
    /// Ends the run early: holders let go at once, and its keys are removed.
    void stop();
    /// Makes a fault due now, whatever its `at`. One that comes before or after the contenders' time does nothing.
    [[nodiscard]] Result<> inject(const Fault& fault);

    [[nodiscard]] const QByteArray& prefix() const { return m_prefix; }

    /// Of a run that is traced, after finished().
    [[nodiscard]] Trace trace() const;

    /// Call it just *before* a force-release is sent, since the next holder may enter before the reply is back.
    /// Overlaps with the present holder are then labelled as its result. A name that is not the run's is ignored.
    void noteForcedRelease(const QByteArray& name);

Q_SIGNALS:
    /// About four times a second.
    void progressed(const lockscope::load::RunResult& soFar);
    /// Once, after the clean-up, unless the run lingers.
    void finished(const lockscope::load::RunResult& result);
    /// Last of all, when nothing of the run is left.
    void closed();

private:
    struct Machinery;

    QByteArray m_prefix;
    std::unique_ptr<Machinery> m_machinery;
};

} // namespace lockscope::load
