#pragma once

#include "lockscope/inspect/model/Status.h"

namespace lockscope::inspect {

/// Notices when our watch was broken: by a lost connection, a failover, a server or a process that stood still, or a
/// laptop that slept, which the steady clock does not count.
class InterruptionDetector {
public:
    using CalendarTime = std::chrono::system_clock::time_point;

    /// After a round: the server's next reply is due within this time.
    void expectAnswerWithin(Duration span) { m_timeout = span; }
    /// Yields whether the silence before this answer was too long.
    bool noteAnswer(TimePoint moment = now(), CalendarTime calendar = std::chrono::system_clock::now());
    void noteFailedRound() { m_hasFailed = true; }

    /// The nodes have answered, and the locks are about to be read.
    void noteNodeCheck(const NodeReport& nodes, TimePoint moment = now());
    void noteRestart(const Restart& restart) { m_restart = restart; }
    /// The interruption since the last good round, if it is long enough to report.
    [[nodiscard]] const std::optional<Interruption>& interruption() const { return m_interruption; }
    void noteGoodRound(TimePoint moment = now());

private:
    Duration m_timeout = Duration::max();
    std::optional<TimePoint> m_answeredAt;
    CalendarTime m_answeredOnCalendar;
    Duration m_silence{};
    bool m_hasFailed = false;
    std::optional<Restart> m_restart;
    std::optional<TimePoint> m_goodRoundAt;
    /// At the last good round, and at the last node check.
    std::vector<redis::Endpoint> m_primaries;
    std::vector<redis::Endpoint> m_answering;
    std::optional<Interruption> m_interruption;
};

} // namespace lockscope::inspect
