#pragma once

#include "lockscope/inspect/history/EventLog.h"
#include "lockscope/inspect/reading/NodeHealth.h"
#include "lockscope/inspect/tracking/FeedRouter.h"
#include "lockscope/inspect/tracking/RetakeProbe.h"
#include "lockscope/inspect/tracking/ScanLoop.h"

namespace lockscope::inspect {

/// Finds the locks of one deployment and keeps sampling them, over a read-only connection, on its scheduler's thread.
///
/// It runs the rounds: check the nodes, poll the channels for waiters, sample known locks, emit events. A ScanLoop runs
/// beside them. Notifications from the feed are applied with the next sample of their lock.
class Tracker : public QObject {
    Q_OBJECT

public:
    Tracker(Scheduler& scheduler, WatchOptions options);
    /// Closes it in a nested event loop, unless close() was awaited.
    ~Tracker() override;

    /// Emits and stores the last events, and drops the connection, so that a silent server cannot hold it up.
    [[nodiscard]] Task<> close();

    [[nodiscard]] const Status& status() const { return m_status; }
    [[nodiscard]] Snapshot snapshot() const;

    void setFocus(const std::optional<QByteArray>& name);
    void setInView(QByteArrayList names) { m_sampler.setInView(std::move(names)); }
    void setIdle(bool isIdle);
    void setDeadlocks(const QList<DeadlockedLocks>& deadlocks) { m_table.setDeadlocks(deadlocks); }
    void setFormats(const RuleTable& formats);
    void stopScan() { m_scan.stop(); }
    void startScan() { m_scan.start(); }

Q_SIGNALS:
    /// After each round, and at the end of each pass of the scan unless idle. No slot of either signal may destroy
    /// the tracker.
    void updated();
    /// Every event, oldest first, a moment after it was seen.
    void happened(const QList<lockscope::inspect::ObservedEvent>& events);

private:
    void shutDown();
    /// Whether to poll less often, because the list is short and not on screen.
    [[nodiscard]] bool pollsSlowly() const;
    [[nodiscard]] Duration writeTimeout() const;

    Task<> runRounds();
    Task<Result<>> readRound();
    /// The first round when only one name is wanted. All its commands share their round trips.
    Task<Result<>> readOneLock(QByteArray name);
    Task<Result<>> pollChannels();
    void beginRound();
    void addDetails(SampleContext& context, const LockState& sample, const LockHistory* before);
    void endRound(const Result<>& round);
    void emitEvents(TimePoint until);

    WatchOptions m_options;
    Scheduler& m_scheduler;
    std::unique_ptr<redis::Client> m_client;
    Status m_status;
    Channels m_channels;
    LockReader m_reader;
    EventDetector m_eventDetector;
    TrackedLocks m_table;
    EventLog m_eventLog;
    Feed m_feed;
    ReadBudget m_readBudget;
    InterruptionDetector m_interruptionDetector;
    bool m_isIdle = false;
    AsyncEvent m_focusChanged;
    Scope m_scope;

    NodeHealth m_nodeHealth;
    WriteProbe m_writeProbe;
    RetakeProbe m_retakeProbe;
    ContendedLocks m_contended;
    LockSampler m_sampler;
    FeedRouter m_feedRouter;
    ScanLoop m_scan;
};

} // namespace lockscope::inspect
