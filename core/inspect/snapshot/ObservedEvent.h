#pragma once

#include "lockscope/inspect/verdicts/Verdict.h"

#include <variant>

namespace lockscope::inspect {

enum class EventKind {
    Acquired,
    Renewed,
    Released,
    ForceReleased, ///< By lockscope, from this account. Only the history has these: to a watcher it is a release.
    Expired,
    Gone,        ///< The hold ended, and the cause is not known.
    Found,       ///< It was held already when it was first sampled.
    Flagged,     ///< It got a verdict that needs attention.
    Blocked,     ///< Its holder has kept others waiting for too long.
    Interrupted, ///< We could not sample for a while, or a primary was replaced. It has no name.
};

inline constexpr Names<EventKind, 10> eventKindNames{{{EventKind::Acquired, "acquired"},
                                                      {EventKind::Renewed, "renewed"},
                                                      {EventKind::Released, "released"},
                                                      {EventKind::ForceReleased, "force-released"},
                                                      {EventKind::Expired, "expired"},
                                                      {EventKind::Gone, "gone"},
                                                      {EventKind::Found, "found"},
                                                      {EventKind::Flagged, "flagged"},
                                                      {EventKind::Blocked, "blocked"},
                                                      {EventKind::Interrupted, "interrupted"}}};

/// A moment of our steady clock, by this machine's calendar.
[[nodiscard]] qint64 epochMsAt(TimePoint moment);

enum class EventNote { Guess, MayBeRetaken, LostInRestart, NotWatched, RenewalsStopped, NeverRenewed, Evicted };

/// A hold that ended before its deadline, for no known reason.
struct EarlyEnd {
    Duration timeLeft;

    bool operator==(const EarlyEnd&) const = default;
};

struct Interruption;

/// What else is known of an event. The history stores it as English text, and gives that back.
using EventDetail = std::variant<QString, EventNote, EarlyEnd, std::shared_ptr<const VerdictEvidence>,
                                 std::shared_ptr<const Interruption>>;

/// Something that happened to a lock.
struct ObservedEvent {
    /// Rises within one watch, and within the history file. The two count separately.
    qint64 id = 0;
    /// When it was sampled or notified, in epoch milliseconds by this machine's clock.
    qint64 timeMs = 0;
    EventKind kind = EventKind::Gone;
    /// Server::label()
    QString server;
    QByteArray name;
    /// Empty if no sample saw the holder. Notifications name no owner.
    QByteArray owner;
    /// A guess's owner may be a secret, so only a tag for it is stored.
    bool isOfGuess = false;
    /// How many events were merged into this one.
    qint64 count = 1;
    /// A lower bound, for a hold that has ended or was flagged.
    std::optional<Duration> heldFor;
    /// Of a lock that was flagged or blocked.
    std::optional<Verdict> verdict;
    EventDetail detail;

    [[nodiscard]] bool beginsHold() const { return kind == EventKind::Acquired || kind == EventKind::Found; }
    [[nodiscard]] bool endsHold() const { return kind >= EventKind::Released && kind <= EventKind::Gone; }
    /// Normal activity, which the history drops first.
    [[nodiscard]] bool isRoutine() const { return kind <= EventKind::Released || kind == EventKind::Found; }

    bool operator==(const ObservedEvent&) const = default;
};

/// A time in which one owner was seen to hold a lock. It is a sample: shorter holds may lie between two of these.
struct HoldSpan {
    QByteArray owner;
    qint64 fromMs = 0;
    /// Empty if its end was not seen.
    std::optional<qint64> toMs;
    std::optional<EventKind> ending;

    bool operator==(const HoldSpan&) const = default;
};

/// Who held the lock `name`, oldest first, from events that are newest first. Readers overlap.
[[nodiscard]] QList<HoldSpan> timelineOf(const QByteArray& name, const QList<ObservedEvent>& events);

/// A lock that often changes hands.
struct HotLock {
    /// The rate and the timeline are of this long.
    static constexpr Duration window = 30s;
    static constexpr qsizetype mostListed = 20;

    /// How the rate was measured.
    enum class Basis {
        Counted,
        Sampled, ///< The second in which the feed passed its budget.
        Polled,  ///< No release notifications arrive, so the rate is only a lower bound.
    };

    static constexpr Names<Basis, 3> basisNames{
        {{Basis::Counted, "counted"}, {Basis::Sampled, "sampled"}, {Basis::Polled, "polled"}}};

    QByteArray name;
    /// Holds that ended.
    double releasesPerSecond = 0;
    Basis basis = Basis::Counted;
    /// All that were observed since it became hot.
    qint64 releases = 0;
    QList<HoldSpan> timeline;
};

} // namespace lockscope::inspect
