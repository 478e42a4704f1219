#pragma once

#include "lockscope/inspect/discovery/LockScan.h"
#include "lockscope/inspect/tracking/TrackedLocks.h"
#include "lockscope/inspect/tracking/WatchOptions.h"

namespace lockscope::inspect {

/// Scans the keys pass after pass, for the locks that nobody waits for, and adds them to the table.
class ScanLoop : public QObject {
    Q_OBJECT

public:
    /// All must outlive it, and the scope must be drained before it is destroyed. It keeps Status::scan up to date.
    ScanLoop(const WatchOptions& options, LockReader& reader, TrackedLocks& table, Status& status, Scope& scope,
             std::function<bool()> isIdle);

    /// From the beginning.
    void start();
    void stop();
    /// The same, but it leaves the status as it is.
    void cancel() { m_stop.request_stop(); }
    /// Call it after each round of sampling. A pass starts only once a round has succeeded.
    void noteRound();

    /// Only the first pass is ever unpaced, and known locks are not sampled meanwhile.
    [[nodiscard]] bool isUnpaced() const;

Q_SIGNALS:
    /// Not while idle.
    void passEnded();

private:
    Task<> run(std::stop_token stop);
    [[nodiscard]] LockScan nextPass(double serverShare, const std::stop_token& stop);
    void recordPass(const Result<ScanTally>& pass);

    const WatchOptions& m_options;
    LockReader& m_reader;
    TrackedLocks& m_table;
    Status& m_status;
    Scope& m_scope;
    std::function<bool()> m_isIdle;
    AsyncEvent m_roundEnded;
    std::stop_source m_stop;
    ScanTally m_lastPass;
};

} // namespace lockscope::inspect
