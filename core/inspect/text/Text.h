#pragma once

#include "lockscope/inspect/model/AuditEntry.h"
#include "lockscope/inspect/model/Search.h"
#include "lockscope/inspect/snapshot/Grouping.h"
#include "lockscope/inspect/snapshot/Incident.h"

/// Words the model for people, in the current language. Under InEnglish, it is the text that is stored and exported.
namespace lockscope::inspect {

// LockText.cpp

[[nodiscard]] QString labelOf(LockType kind);
[[nodiscard]] QString labelOf(Mode mode);
[[nodiscard]] QString labelOf(const Library& library);
/// The pattern, or the client's id with its nickname before it.
[[nodiscard]] QString labelOf(const LockGroup& group);
[[nodiscard]] QString warningOf(const Library& library);
/// The library's name, or else the kind's label. It does not say whether that is a guess.
[[nodiscard]] QString formatLabelOf(const LockState& state);
/// `text (nickname)`, or just the text if the nickname is empty.
[[nodiscard]] QString withNickname(const QString& text, const QString& nickname);
/// These four are the terminal's forms.
[[nodiscard]] QString kindText(const LockState& state);
[[nodiscard]] QString holderText(const Holder& holder, const ClientNames& clientNames);
[[nodiscard]] QString ttlText(const LockState& state);
[[nodiscard]] QString waitingText(const LockState& state);

// VerdictText.cpp

[[nodiscard]] QString labelOf(Verdict verdict);
/// Why a lock has its verdict, to follow the label: `renewed 4 times, every 10.0 s`.
[[nodiscard]] QString describe(const VerdictEvidence& facts);
[[nodiscard]] QString evidenceOf(const TrackedLock& lock);
/// What is usually behind the verdict, and what to do, in whole sentences.
[[nodiscard]] QString usualCauseOf(const TrackedLock& lock);
/// `has kept 3 waiting for at least 30.0 s`, and then the evidence for its verdict.
[[nodiscard]] QString describeBlocking(std::optional<qint64> waiting, std::optional<Duration> blockedFor,
                                       const QString& evidence);
/// One sentence for the operator. Empty if the lock needs nothing.
[[nodiscard]] QString nextStepFor(const TrackedLock& lock);
/// Of TrackedLock::problem().
[[nodiscard]] QString labelOfProblem(const QString& problem);
/// The most urgent first: `2 abandoned, 40 renewing`.
[[nodiscard]] QString summaryOf(const Counts& counts);

// StatusText.cpp

/// `Release channels and polling`, `Polling only`.
[[nodiscard]] QString sourceOf(const FeedStatus& feed);
/// Sentences on why it is that source, and on what that can miss.
[[nodiscard]] QString blindSpotsOf(const FeedStatus& feed);
[[nodiscard]] QString describe(const Interruption& outage);
/// `cluster 2/3`, `sentinel`, `replica`, or nothing for a plain server.
[[nodiscard]] QString summaryOf(const NodeReport& nodes);
/// A sentence to show when no lock was found. Empty unless another database has keys.
[[nodiscard]] QString databaseHint(const NodeReport& nodes);
/// A sentence for each thing that this server or user cannot show.
[[nodiscard]] QStringList limitationsOf(const Status& status);
/// A sentence for each problem: a risky eviction policy, refused writes, a scan that falls behind, a recent
/// interruption, a dropped feed, history that is not being stored.
[[nodiscard]] QStringList warningsOf(const Status& status, TimePoint moment);

// EventText.cpp

[[nodiscard]] QString labelOf(EventKind kind);
/// Show it as plain text.
[[nodiscard]] QString detailOf(const ObservedEvent& event);
/// The count, the verdict, the time held and the detail, for a column beside the kind, the name and the owner.
[[nodiscard]] QString remarkOf(const ObservedEvent& event);
/// `500/s`, `about 6,000/s`, `at least 9/s`.
[[nodiscard]] QString rateOf(const HotLock& lock);

// IncidentText.cpp

/// `2 locks are stuck, and 5 processes wait behind them`. It says that none is only if all could be seen.
[[nodiscard]] QString headlineOf(const Snapshot& snapshot);
/// `payouts:7 is stuck on prod`, or the same of its recovery. `place` is the server, as the reader knows it.
[[nodiscard]] QString titleOf(const Incident& incident, const QString& place);
/// What is wrong or how long it was, with no text from the user or the server.
[[nodiscard]] QString summaryOf(const Incident& incident);

// ReleaseText.cpp

[[nodiscard]] QString labelOf(ReleaseOutcome outcome);
/// Sentences on the outcome, and on who holds the lock now.
[[nodiscard]] QString messageOf(const AuditEntry& entry);
[[nodiscard]] QString describe(const EarlierRelease& release);
[[nodiscard]] QString whyNoReleaseIsOffered(const Library& library);

// SearchText.cpp

/// Which client a pasted exception came from. Empty for other text.
[[nodiscard]] QString describeException(const Search& search);

/// What to say when a search finds no lock. Show what the history has for the same search beside it.
struct NoMatch {
    QString headline;
    /// The usual causes, a sentence or two each, the likeliest first.
    QStringList causes;
    /// Ranked. Someone who is stuck is stuck behind one of these.
    std::vector<LockPointer> withWaiters;
};

[[nodiscard]] NoMatch explainNoMatch(const Search& search, const Snapshot& snapshot);

} // namespace lockscope::inspect
