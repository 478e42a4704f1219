#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/redis/Client.h"
#include "lockscope/redis/NodeConnection.h"
#include "lockscope/trace/decode/Decoder.h"

namespace lockscope::trace {

/// An operation with its own copy of its words.
struct KeptOperation {
    explicit KeptOperation(const Operation& passing);
    Q_DISABLE_COPY_MOVE(KeptOperation)
    ~KeptOperation() = default;

    Operation operation;
    std::string text;
};

/// One node's MONITOR connection, and a second one that sends the PINGs which must come back through the first.
class MonitoredNode {
public:
    MonitoredNode(redis::Client& client, const redis::Endpoint& node, const inspect::RuleTable& rules);

    /// How far the node's clock is ahead of our steady one, give or take the error.
    struct ClockReading {
        Duration ahead;
        Duration error;
    };
    /// Also learns the usual round trip.
    [[nodiscard]] Task<Result<ClockReading>> measure();
    /// `clockError` is taken off all its times.
    [[nodiscard]] redis::FutureReply open(Duration clockError);
    /// Sends the next PING, and says what is wrong, if anything is.
    [[nodiscard]] QString check();
    void hangUp();

    [[nodiscard]] QString label() const { return m_label; }
    /// No operation before this is still to come.
    [[nodiscard]] Duration reached() const { return m_reached; }
    [[nodiscard]] qint64 commands() const { return m_commands; }

    /// Decoded, and not yet passed on.
    std::deque<KeptOperation> operations;

private:
    [[nodiscard]] redis::FutureReply ask(redis::NodeConnection& connection, const redis::Command& command);
    void read(const QByteArray& text);
    [[nodiscard]] bool hasBecomeTooBusy();

    Scheduler& m_scheduler;
    QString m_label;
    int m_database;
    std::string m_marker;
    Decoder m_decoder;
    MonitorLine m_line;
    Duration m_clockError{};
    Duration m_reached{};
    qint64 m_commands = 0;
    QString m_trouble;

    Duration m_roundTrip = Duration::max();
    /// When each PING was sent that has not been answered, and each that has not been seen.
    std::deque<TimePoint> m_unanswered;
    std::deque<TimePoint> m_unseen;
    TimePoint m_lastQuickAnswer;
    TimePoint m_checkedAt;
    TimePoint m_countedSince;
    qint64 m_commandsThen = 0;
    qint64 m_bytesSince = 0;

    /// Last, since their handlers use the rest.
    redis::NodeConnection m_pings;
    redis::NodeConnection m_monitor;
};

} // namespace lockscope::trace
