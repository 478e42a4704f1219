#pragma once

#include "lockscope/inspect/model/Verdict.h"

namespace lockscope::inspect {

enum class EventKind {
    Acquired,
    Renewed,
    Released,
    ForceReleased, ///< By lockscope, from this account. Only the history has these: to a watcher it is a release.
    Expired,
    Gone,        ///< The hold ended, and the cause is not known.
    Found,       ///< It was held already when we first looked.
    Flagged,     ///< It got a verdict that needs attention.
    Interrupted, ///< We could not look for a while, or a primary was replaced. It has no name.
};

inline constexpr Names<EventKind, 9> eventKindNames{{{EventKind::Acquired, "acquired"},
                                                     {EventKind::Renewed, "renewed"},
                                                     {EventKind::Released, "released"},
                                                     {EventKind::ForceReleased, "force-released"},
                                                     {EventKind::Expired, "expired"},
                                                     {EventKind::Gone, "gone"},
                                                     {EventKind::Found, "found"},
                                                     {EventKind::Flagged, "flagged"},
                                                     {EventKind::Interrupted, "interrupted"}}};

/// Translated: `Acquired`.
[[nodiscard]] QString labelOf(EventKind kind);

/// A moment of our steady clock, by this machine's calendar.
[[nodiscard]] qint64 epochMsAt(TimePoint moment);

/// Something that happened to a lock.
struct ObservedEvent {
    /// Rises within one watch, and within the history file. The two count separately.
    qint64 id = 0;
    /// When it was seen or heard, in epoch milliseconds by this machine's clock.
    qint64 timeMs = 0;
    EventKind kind = EventKind::Gone;
    /// Server::label()
    QString server;
    QByteArray name;
    /// Empty for a release whose holder no look caught: no push names an owner.
    QByteArray owner;
    /// Then the owner is not stored, only a tag for it.
    bool isOfGuess = false;
    /// How many like events it stands for.
    qint64 count = 1;
    /// A lower bound, for a hold that has ended or was flagged.
    std::optional<Duration> heldFor;
    /// Of a lock that was flagged.
    std::optional<Verdict> verdict;
    /// What else is known, in English, as it is stored. Show it as plain text.
    QString detail;
    /// Not stored, so only a live event has one.
    QString translatedDetail;

    void setDetail(const std::function<QString()>& compose);
    [[nodiscard]] bool beginsHold() const { return kind == EventKind::Acquired || kind == EventKind::Found; }
    [[nodiscard]] bool endsHold() const { return kind >= EventKind::Released && kind <= EventKind::Gone; }
    /// What a healthy lock does all day.
    [[nodiscard]] bool isRoutine() const { return kind <= EventKind::Released || kind == EventKind::Found; }
    /// The count, the verdict, the time held and the detail, for a column beside the kind, the name and the owner.
    [[nodiscard]] QString remark() const;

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

    /// What the rate rests on.
    enum class Basis {
        Counted,
        Sampled, ///< The second in which the feed passed its budget.
        Polled,  ///< Its releases are not heard, so the rate is only a lower bound.
    };

    static constexpr Names<Basis, 3> basisNames{
        {{Basis::Counted, "counted"}, {Basis::Sampled, "sampled"}, {Basis::Polled, "polled"}}};

    QByteArray name;
    /// Holds that ended.
    double releasesPerSecond = 0;
    Basis basis = Basis::Counted;
    /// Those that were seen or heard since it became hot.
    qint64 releases = 0;
    QList<HoldSpan> timeline;

    /// For people: `500/s`, `about 6,000/s`, `at least 9/s`.
    [[nodiscard]] QString rate() const;
};

} // namespace lockscope::inspect
