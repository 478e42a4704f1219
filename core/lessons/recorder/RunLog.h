#pragma once

#include "lockscope/lessons/Recording.h"
#include "lockscope/load/context/Trace.h"
#include "lockscope/load/result/RunResult.h"

namespace lockscope::lessons::recorder {

/// The number of words that describe the batch, between the keys and the arguments of a lock script.
inline constexpr qsizetype batchWords = 5;

/// For contenders whose groups do not name them.
inline constexpr std::array defaultNames{"Ada", "Ben", "Cy"};

/// A lock event, with its client's index and its time in the run.
struct LoggedEvent : analysis::LockEvent {
    Duration time;
    int client;
    /// How many iterations the client has begun.
    int iteration;
};

/// A command, with its client's index and its time in the run.
struct LoggedCommand {
    const load::Trace::SentCommand* sent;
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

/// The events and commands that a recording is made from. Times are real, and count from the start of the run. Each
/// contender is a client.
struct RunLog {
    /// Both must outlive it.
    RunLog(const load::RunResult& runResult, const load::Trace& runTrace);

    [[nodiscard]] Duration timeOf(TimePoint time) const { return std::clamp<Duration>(time - trace.start, 0s, end); }
    [[nodiscard]] int indexOf(const analysis::ContenderId& contender) const;
    /// `owner` is a token, or the field of a Redisson lock.
    [[nodiscard]] std::optional<int> clientOf(const QByteArray& owner) const;
    /// Without the run's prefix.
    [[nodiscard]] QString lockAt(analysis::LockId slot) const;
    /// The client's last event of that kind up to then, or null.
    [[nodiscard]] const LoggedEvent* latest(LoggedEvent::Kind kind, int client, Duration time) const;
    [[nodiscard]] bool isInside(int client, Duration time) const;
    /// Whether the event is about the last lock of its client's flow.
    [[nodiscard]] bool isInnermost(const LoggedEvent& event) const;
    [[nodiscard]] int countOf(LoggedEvent::Kind kind) const;
    /// The most iterations that any client has begun.
    [[nodiscard]] int ticks() const;
    [[nodiscard]] bool isScheduled() const { return result.scenario.groups.front().every.has_value(); }

    const load::RunResult& result;
    const load::Trace& trace;
    const load::engine::KeySpace keys;
    const Duration end;
    std::vector<analysis::ContenderId> contenders;
    QStringList names;
    std::vector<LoggedEvent> events;
    std::vector<LoggedCommand> commands;
    std::vector<Rerun> reruns;
};

// The parts of a recording, still in real time. Each has its file in this folder.

[[nodiscard]] QList<RecordedClient> clientsOf(const RunLog& log, const JavaRecipe& recipe);
[[nodiscard]] QList<HoldOverlap> overlapsOf(const RunLog& log);
[[nodiscard]] QList<RecordedKey> keysOf(const RunLog& log);
[[nodiscard]] QList<RecordedCommand> commandsOf(const RunLog& log);

/// `counter` is the lesson's, for a run that sells nothing.
[[nodiscard]] QList<CounterValue> counterValuesOf(const RunLog& log, const QString& counter);
[[nodiscard]] QList<RecordedFinding> findingsOf(const RunLog& log);
[[nodiscard]] LessonVerdict verdictOf(const RunLog& log);
/// `Sold 11 of 10.`
[[nodiscard]] QString figuresTextOf(const RunLog& log);

/// A moment for the first occurrence of each cue that has a caption, and one for the end. Empty `captions` means
/// the default ones. `recording` has all other parts.
[[nodiscard]] QList<Moment> momentsOf(const RunLog& log, const Recording& recording, Captions captions);

} // namespace lockscope::lessons::recorder
