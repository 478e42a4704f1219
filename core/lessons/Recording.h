#pragma once

#include "lockscope/base/Time.h"
#include "lockscope/base/text/Names.h"
#include "lockscope/lessons/Lesson.h"

#include <vector>

// Every time here is replay time, unless it is called real, and every list is sorted by time.
// A client is given by its index in Recording::clients.
namespace lockscope::lessons {

/// Maps the time of a run to that of its replay and back. Short gaps between events are stretched, and long
/// waits are shortened. Both clocks start at 0, and neither ever runs backwards.
class ReplayTimeMap {
public:
    /// The replay is as fast as the run.
    ReplayTimeMap() = default;
    /// `events` are the times to tell apart. The gaps just before each of the `moments` are stretched more.
    ReplayTimeMap(std::vector<Duration> events, const std::vector<Duration>& moments);

    [[nodiscard]] Duration replayTimeAt(Duration realTime) const;
    [[nodiscard]] Duration realTimeAt(Duration replayTime) const;

    bool operator==(const ReplayTimeMap&) const = default;

private:
    /// Between two of these, and after the last, both clocks run evenly.
    std::vector<Duration> m_real{Duration()};
    std::vector<Duration> m_replay{Duration()};
};

/// The outcome of a run, from the checker's counts.
struct LessonVerdict {
    /// The first that applies.
    enum class Kind {
        Stuck,          ///< Nobody is inside, and nobody gets in.
        ForeignRelease, ///< One deleted another's lock.
        Oversold,
        Fenced, ///< Holders overlapped, and the stock refused the stale write.
        Overlap,
        Stalled,  ///< MultiLocks waited for each other.
        RanTwice, ///< A scheduled job ran more than once in a tick.
        Safe,
    };

    Kind kind = Kind::Safe;
    /// Up to three words: `Oversold by 2`.
    QString title;
    /// The figures, as a sentence or two.
    QString sentence;

    [[nodiscard]] bool isGood() const { return kind == Kind::Safe || kind == Kind::Fenced; }

    bool operator==(const LessonVerdict&) const = default;
};

inline constexpr Names<LessonVerdict::Kind, 8> verdictNames{{{LessonVerdict::Kind::Stuck, "stuck"},
                                                             {LessonVerdict::Kind::ForeignRelease, "foreign-release"},
                                                             {LessonVerdict::Kind::Oversold, "oversold"},
                                                             {LessonVerdict::Kind::Fenced, "fenced"},
                                                             {LessonVerdict::Kind::Overlap, "overlap"},
                                                             {LessonVerdict::Kind::Stalled, "stalled"},
                                                             {LessonVerdict::Kind::RanTwice, "ran-twice"},
                                                             {LessonVerdict::Kind::Safe, "safe"}}};

enum class CaptionTone { Neutral, Good, Bad };

/// What a client did in an interval. A client's spans never overlap, and between them it is idle.
struct ActivitySpan {
    enum class Kind {
        Waiting,
        Gathering, ///< It has one member of a MultiLock, and waits for the next.
        Working,   ///< Inside the critical section.
        Releasing,
        Paused,
        Crashed,
    };

    Kind kind;
    Duration from;
    Duration to;
    /// A word or two: `waits`, `read 10`, `paused`.
    QString label;

    bool operator==(const ActivitySpan&) const = default;
};

struct RecordedClient {
    /// From then on it is on that line of the recipe, counted from 0, or on none.
    struct Position {
        Duration at;
        std::optional<int> line;

        bool operator==(const Position&) const = default;
    };

    QString name;
    QList<ActivitySpan> spans;
    QList<Position> positions;

    [[nodiscard]] std::optional<int> lineAt(Duration time) const;

    bool operator==(const RecordedClient&) const = default;
};

/// An interval in which a key had one owner.
struct KeyOwnership {
    enum class EndReason { Released, Expired, DeletedByAnother, LostWithNode, StillThere };

    int owner;
    Duration from;
    Duration to;
    EndReason end;

    bool operator==(const KeyOwnership&) const = default;
};

/// A key's state from `at` until its next change.
struct KeyState {
    Duration at;
    /// Nothing: there is no such key.
    std::optional<int> owner;
    /// The reentry count.
    int holdCount = 0;
    /// In real time. Nothing: it has no expiry.
    std::optional<Duration> realExpiry;

    bool operator==(const KeyState&) const = default;
};

/// One lock's key on one server, as the server had it.
struct RecordedKey {
    /// For its lane: `lock:stock`, `Node 3`, `Primary`.
    QString label;
    QList<KeyOwnership> ownerships;
    QList<KeyState> states;
    /// Its server is dead from then on.
    std::optional<Duration> downFrom;
    /// The longest TTL that it had, to scale a plot by.
    Duration longestTtl{};

    [[nodiscard]] KeyState stateAt(Duration time) const;

    bool operator==(const RecordedKey&) const = default;
};

/// An interval in which two clients were inside at once.
struct HoldOverlap {
    Duration from;
    Duration to;
    /// The one that was inside first, and the one that came in.
    int first;
    int second;

    bool operator==(const HoldOverlap&) const = default;
};

struct RecordedCommand {
    Duration at;
    int client;
    /// As it was sent, but without the run's prefix, with a client's name for its token and a script's for its hash.
    QString text;
    /// `OK`, `(nil)`, `1`; of Redisson's scripts, their effect. It may be empty.
    QString reply;
    /// The client has had the same command and reply in this iteration, as when it polls. The replay does not slow for
    /// it.
    bool isRepeat = false;

    bool operator==(const RecordedCommand&) const = default;
};

/// What the large counter shows from `at` on.
struct CounterValue {
    Duration at;
    /// `Stock 10 · Sold 12`, `Ticks 2 · Runs 3`
    QString text;
    /// Sales, or else iterations that were completed.
    int done = 0;
    /// What the stock's own count says is left, if there is a stock.
    std::optional<int> left;
    /// More were done than there should be.
    bool isTooMany = false;
    /// Whose write it was. The first has none.
    std::optional<int> client;
    /// The stock refused the write.
    bool wasRefused = false;

    bool operator==(const CounterValue&) const = default;
};

/// What the checker found, when it occurred.
struct RecordedFinding {
    Duration at;
    /// `Overlapping holders`
    QString title;
    /// First the one that caused it.
    QList<int> clients;

    bool operator==(const RecordedFinding&) const = default;
};

/// A point at which the replay stops and shows a caption.
struct Moment {
    Duration at;
    /// What happened, as lessons' files name it: `crash`, `expired`, `overlap`, or `end`.
    QString cue;
    QString caption;
    CaptionTone tone = CaptionTone::Neutral;

    bool operator==(const Moment&) const = default;
};

/// Everything that is shown of one run of a lesson.
struct Recording {
    LessonRequest request;
    JavaRecipe recipe;
    Duration length{};
    ReplayTimeMap timeMap;

    QList<RecordedClient> clients;
    /// None if the recipe does not use Redis.
    QList<RecordedKey> keys;
    QList<HoldOverlap> overlaps;
    QList<RecordedCommand> commands;
    /// What there was to sell, if anything.
    std::optional<int> stock;
    /// The first is at 0.
    QList<CounterValue> counterValues;
    QList<RecordedFinding> findings;
    /// The last is at `length`, and tells the outcome.
    QList<Moment> moments;
    LessonVerdict verdict;

    [[nodiscard]] const CounterValue& counterAt(Duration time) const;
    /// In real time. Nothing if the key is not there or has no expiry.
    [[nodiscard]] std::optional<Duration> ttlAt(const RecordedKey& key, Duration time) const;

    bool operator==(const Recording&) const = default;
};

} // namespace lockscope::lessons
