#pragma once

#include "lockscope/inspect/model/AuditEntry.h"
#include "lockscope/inspect/model/Search.h"
#include "lockscope/inspect/snapshot/Grouping.h"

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
