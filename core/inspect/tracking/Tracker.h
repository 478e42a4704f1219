#pragma once

#include "lockscope/inspect/discovery/LockScan.h"
#include "lockscope/inspect/discovery/NodeHealth.h"
#include "lockscope/inspect/history/EventLog.h"
#include "lockscope/inspect/reading/LockReader.h"
#include "lockscope/inspect/tracking/Feed.h"
#include "lockscope/inspect/tracking/InterruptionDetector.h"
#include "lockscope/inspect/tracking/ReadBudget.h"
#include "lockscope/inspect/tracking/RetakeProbe.h"
#include "lockscope/inspect/tracking/TrackedLocks.h"
#include "lockscope/inspect/tracking/WatchOptions.h"
#include "lockscope/inspect/tracking/WriteProbe.h"

#include <QSet>

namespace lockscope::inspect {

/// Finds the locks of one deployment and keeps reading them, over a read-only connection, on the thread of its clock.
///
/// Two loops run side by side. One goes in quick rounds: it asks which channels have waiters, and reads as many known
/// locks as the pace allows, the urgent ones first. The other scans for the rest. What the feed hears waits for the
/// next round.
class Tracker : public QObject {
    Q_OBJECT

public:
    Tracker(Scheduler& scheduler, WatchOptions options);
    /// Closes it in a nested event loop, unless close() was awaited.
    ~Tracker() override;

    /// Tells and stores the last events, and drops the connection, so that a silent server cannot hold it up.
    [[nodiscard]] Task<> close();

    [[nodiscard]] const Status& status() const { return m_status; }
    [[nodiscard]] Snapshot snapshot() const;

    void setFocus(const std::optional<QByteArray>& name);
    void setInView(QByteArrayList names) { m_inView = std::move(names); }
    void setIdle(bool isIdle);
    void setFormats(const RuleTable& formats);
    void stopScan();
    void startScan();

Q_SIGNALS:
    /// After each round, and at the end of each pass of the scan unless it rests. No slot of either signal may destroy
    /// the tracker.
    void updated();
    /// Every event, oldest first, a moment after it was seen.
    void happened(const QList<lockscope::inspect::ObservedEvent>& events);

private:
    enum class Look {
        Deadline, ///< One command, and a brief look only if the deadline has moved.
        Brief,
        Thorough,
    };

    static constexpr Duration restingInterval = 1s;

    void breakOff();
    void hearRelease(const QByteArray& channel);
    void hearPermit(const QByteArray& channel);
    void hearChange(const QByteArray& key);
    void hearEviction(const QByteArray& key);

    /// Whether to read less often, because nobody is looking.
    [[nodiscard]] bool isResting() const;
    Task<> keepReading();
    Task<Result<>> readRound();
    /// The first round when only one name is wanted. All its questions share their round trips.
    Task<Result<>> glance(QByteArray name);
    void beginRound();
    void listen();
    void addDetails(SampleContext& around, const LockState& look, const LockHistory* before);
    void report(const Result<>& round);
    void tell(TimePoint until);

    Task<Result<>> findNewlyContended();
    /// The names to read in this round, besides the newly contended.
    [[nodiscard]] QByteArrayList chooseNames();
    [[nodiscard]] Look lookFor(const TrackedLock& lock) const;
    /// Fails if any could not be read, and counts those that could.
    Task<Result<>> readAll(QByteArrayList names, qsizetype& readCount);
    Task<Result<>> readTogether(QByteArrayList names, qsizetype& readCount);
    Task<> lookAtOnce(QByteArray name);
    Task<Result<LockState>> lookUp(QByteArray name);
    Task<Result<LockState>> lookAgain(LockPointer known);

    /// Only the first pass is ever unpaced, and known locks wait for it to end.
    [[nodiscard]] bool isRushing() const;
    Task<> keepScanning(std::stop_token stop);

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

    QSet<QByteArray> m_contended;
    /// Those of them that wait for their look.
    QSet<QByteArray> m_newlyContended;
    /// Those of them that this user may not read.
    QSet<QByteArray> m_forbidden;
    QByteArrayList m_inView;
    bool m_isIdle = false;
    /// Keys that are being read because they changed.
    QSet<QByteArray> m_changed;
    RateLimit m_looksAtOnce{200};
    TimePoint m_channelsDue;
    TimePoint m_writeProbeDue;
    TimePoint m_allContendedDue;
    /// Looks at a deadline that found it moved. The next round pays for what they went on to read.
    qint64 m_surprises = 0;

    AsyncEvent m_focusChanged;
    AsyncEvent m_roundEnded;
    std::stop_source m_scanStop;
    ScanTally m_lastPass;
    Scope m_scope;
    NodeHealth m_nodeHealth;
    WriteProbe m_writeProbe;
    RetakeProbe m_retakeProbe;
};

} // namespace lockscope::inspect
