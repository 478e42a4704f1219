#pragma once

#include "lockscope/load/analysis/RunResult.h"
#include "lockscope/load/analysis/Trace.h"

namespace lockscope::lessons::recorder {

/// Between the keys and the arguments of a script of Redisson's locks: how its batch is laid out.
inline constexpr qsizetype batchWords = 5;

/// What contenders are called whose groups do not name them.
inline constexpr std::array cast{"Ada", "Ben", "Cy"};

/// One of the engine's events, in a recording's terms.
struct LoggedEvent : load::engine::LockEvent {
    Duration time;
    int client;
    /// How many turns the client has begun.
    int turn;
};

/// A command that a client sent, in a recording's terms.
struct Message {
    const load::Trace::Sent* sent;
    Duration time;
    int client;
    /// The command's name in lower case, or what its script does: `lock`, `recount`, `renew` or `unlock`.
    QString verb;
};

/// A scheduled job's second run in one tick.
struct Rerun {
    Duration time;
    int client;
    int firstClient;
};

/// What a recording is made from. Times are real, and count from the start of the run. Each contender is a client.
struct Evidence {
    /// Both must outlive it.
    Evidence(const load::RunResult& itsResult, const load::Trace& itsTrace);

    [[nodiscard]] Duration timeOf(TimePoint time) const { return std::clamp<Duration>(time - trace.start, 0s, end); }
    [[nodiscard]] int indexOf(const load::ContenderId& contender) const;
    /// Of a token, or of the field in a Redisson lock.
    [[nodiscard]] std::optional<int> clientBehind(const QByteArray& owner) const;
    /// Without the run's prefix.
    [[nodiscard]] QString lockAt(load::engine::Slot slot) const;
    /// The client's last deed of that kind up to then, or null.
    [[nodiscard]] const LoggedEvent* latest(LoggedEvent::Kind kind, int client, Duration time) const;
    [[nodiscard]] bool isInside(int client, Duration time) const;
    [[nodiscard]] int countOf(LoggedEvent::Kind kind) const;
    /// The most turns that any client has begun.
    [[nodiscard]] int ticks() const;
    [[nodiscard]] bool isScheduled() const { return result.scenario.groups.front().every.has_value(); }

    const load::RunResult& result;
    const load::Trace& trace;
    const load::engine::KeySpace keys;
    const Duration end;
    std::vector<load::ContenderId> contenders;
    QStringList names;
    std::vector<LoggedEvent> deeds;
    std::vector<Message> messages;
    std::vector<Rerun> reruns;
};

} // namespace lockscope::lessons::recorder
