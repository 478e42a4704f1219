#pragma once

#include "lockscope/load/result/RunResult.h"
#include "lockscope/load/scenario/Target.h"

#include <QObject>

#include <memory>

namespace lockscope::load {

struct Trace;

/// Why a scenario cannot run on a target, if so. It needs no network, and Run::start() checks it too.
[[nodiscard]] Result<> validate(const Scenario& scenario, const Target& target);
/// Why a fault cannot be injected into a run of that scenario on that target, if so.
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
    struct RunInternals;

    QByteArray m_prefix;
    std::unique_ptr<RunInternals> m_internals;
};

} // namespace lockscope::load
