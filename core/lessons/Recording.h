#pragma once

#include "lockscope/lessons/Lesson.h"
#include "lockscope/lessons/LessonVerdict.h"
#include "lockscope/lessons/ReplayTimeMap.h"

// Every time here is on the replay's clock, unless it is called real, and every list is in the order of time.
// A client is given by its index in Recording::clients.
namespace lockscope::lessons {

enum class CaptionTone { Neutral, Good, Bad };

struct RecordedClient {
    /// Stretches of one lane. They never overlap, and between them the client is idle.
    struct Span {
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

        bool operator==(const Span&) const = default;
    };

    /// From then on it is on that line of the recipe, counted from 0, or on none.
    struct Position {
        Duration at;
        std::optional<int> line;

        bool operator==(const Position&) const = default;
    };

    QString name;
    QList<Span> spans;
    QList<Position> positions;

    [[nodiscard]] std::optional<int> lineAt(Duration time) const;

    bool operator==(const RecordedClient&) const = default;
};

/// One lock's key on one server, as the server had it.
struct RecordedKey {
    /// The time in which it had one owner.
    struct Tenure {
        enum class End { Released, Expired, DeletedByAnother, LostWithNode, StillThere };

        int owner;
        Duration from;
        Duration to;
        End end;

        bool operator==(const Tenure&) const = default;
    };

    /// From then on, up to the next change.
    struct State {
        Duration at;
        /// Nothing: there is no such key.
        std::optional<int> owner;
        /// How often the owner has entered it.
        int holdCount = 0;
        /// In real time. Nothing: it has no expiry.
        std::optional<Duration> realExpiry;

        bool operator==(const State&) const = default;
    };

    /// For its lane: `lock:stock`, `Node 3`, `Primary`.
    QString label;
    QList<Tenure> tenures;
    QList<State> states;
    /// Its server is dead from then on.
    std::optional<Duration> downFrom;
    /// The longest TTL that it had, to scale a plot by.
    Duration longestTtl{};

    [[nodiscard]] State stateAt(Duration time) const;

    bool operator==(const RecordedKey&) const = default;
};

/// A time in which two clients were inside at once.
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
    /// The client has had the same command and reply in this turn, as when it polls. The pace gives it no beat.
    bool isRepeat = false;

    bool operator==(const RecordedCommand&) const = default;
};

/// The large counter, from then on.
struct Tally {
    Duration at;
    /// `Stock 10 · Sold 12`, `Ticks 2 · Runs 3`
    QString text;
    /// Sales, or else turns that were completed.
    int done = 0;
    /// What the stock's own count says is left, if there is a stock.
    std::optional<int> left;
    /// More were done than there should be.
    bool isTooMany = false;
    /// Whose write it was. The first has none.
    std::optional<int> client;
    /// The stock turned the write away.
    bool wasRefused = false;

    bool operator==(const Tally&) const = default;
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

/// Where the replay stops.
struct Moment {
    Duration at;
    /// What happened, as lessons' files name it: `crash`, `expired`, `overlap`, or `end`.
    QString cue;
    QString caption;
    CaptionTone tone = CaptionTone::Neutral;

    bool operator==(const Moment&) const = default;
};

/// All that there is to show of one run of a lesson.
struct Recording {
    LessonRequest request;
    JavaRecipe recipe;
    Duration length{};
    ReplayTimeMap pace;

    QList<RecordedClient> clients;
    /// None if the recipe does not use Redis.
    QList<RecordedKey> keys;
    QList<HoldOverlap> overlaps;
    QList<RecordedCommand> commands;
    /// What there was to sell, if anything.
    std::optional<int> stock;
    /// The first is at 0.
    QList<Tally> tallies;
    QList<RecordedFinding> findings;
    /// The last is at `length`, and tells the outcome.
    QList<Moment> moments;
    LessonVerdict verdict;

    [[nodiscard]] const Tally& tallyAt(Duration time) const;
    /// In real time. Nothing if the key is not there or has no expiry.
    [[nodiscard]] std::optional<Duration> ttlAt(const RecordedKey& key, Duration time) const;

    bool operator==(const Recording&) const = default;
};

} // namespace lockscope::lessons
