#pragma once

#include "lockscope/inspect/LockReader.h"
#include "lockscope/inspect/LockTable.h"
#include "lockscope/inspect/RollCall.h"
#include "lockscope/inspect/WatchOptions.h"

#include <QSet>

namespace lockscope::inspect {

/// Finds the locks of one deployment and keeps reading them, over a read-only connection, on the thread of its clock.
///
/// Two loops run side by side. One goes in quick rounds: it asks which channels have waiters, and reads the known
/// locks in turn. The other scans for the rest.
class Tracker : public QObject {
    Q_OBJECT

public:
    Tracker(Clock& clock, WatchOptions options);
    /// Closes it in a nested event loop, unless close() was awaited.
    ~Tracker() override;

    /// Drops the connection, so that a silent server cannot hold it up.
    [[nodiscard]] Task<> close();

    [[nodiscard]] const Status& status() const { return m_status; }
    [[nodiscard]] Snapshot snapshot() const;

    void setFocus(const std::optional<QByteArray>& name);
    void stopScan();
    void startScan();

Q_SIGNALS:
    /// After each round, and at the end of each pass of the scan. No slot may destroy the tracker.
    void updated();

private:
    void breakOff();

    Task<> keepReading();
    Task<Result<>> readRound();
    Task<Result<QByteArrayList>> findNewlyContended();
    /// Fails if any could not be read, and counts those that could.
    Task<Result<>> readAll(QByteArrayList names, qsizetype* readCount = nullptr);
    Task<Result<LockState>> look(QByteArray name);
    void report(const Result<>& round);

    /// Only the first pass is ever unpaced, and known locks wait for it to end.
    [[nodiscard]] bool isRushing() const;
    Task<> keepScanning(std::stop_token stop);

    WatchOptions m_options;
    Clock& m_clock;
    std::unique_ptr<redis::Client> m_client;
    Status m_status;
    Channels m_channels;
    LockReader m_reader;
    LockTable m_table;

    QSet<QByteArray> m_contended;
    TimePoint m_channelsDue;
    /// When the next round should have ended. A later end means that the server or this process stood still.
    TimePoint m_roundDue = never;
    qint64 m_commandsSent = 0;
    TimePoint m_countingSince = now();

    Bell m_focusChanged;
    Bell m_roundEnded;
    std::stop_source m_scanStop;
    Scope m_scope;
    RollCall m_rollCall;
};

} // namespace lockscope::inspect
