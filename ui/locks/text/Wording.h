#pragma once

#include "lockscope/inspect/text/Text.h"
#include "ui/widgets/CellModel.h"

/// How the tables, the details and the dialogs all put the same facts.
namespace lockscope::ui {

[[nodiscard]] Mark markOf(inspect::Verdict verdict, inspect::LockHealth health = inspect::LockHealth::Healthy);
[[nodiscard]] Mark markOf(inspect::LockHealth health);
[[nodiscard]] Mark markOf(const inspect::TrackedLock& lock);
[[nodiscard]] Mark markOf(inspect::EventKind kind);
/// What stands in for every verdict while the server does not answer.
[[nodiscard]] Mark staleMark();
[[nodiscard]] Mark guessMark();

/// The evidence for the verdict, as a sentence.
[[nodiscard]] QString evidenceSentence(const inspect::TrackedLock& lock);
/// Readable, and without its middle if it is far longer than any screen.
[[nodiscard]] QString shownName(const QByteArray& name);
/// `8f14e45f:57`, or `billing:57` if the client has a nickname.
[[nodiscard]] QString shortOwner(const QByteArray& owner, const inspect::ClientNames& clientNames = {});
/// `Thread 57 · hold count 2 · Write`
[[nodiscard]] QString describeHold(const inspect::Holder& holder);
[[nodiscard]] QString describeWaiters(const inspect::LockState& lock);
/// `at least 12.4 s`
[[nodiscard]] QString describeLowerBound(std::optional<Duration> duration);
/// As formatDuration(), but never finer than a tenth of a second, so that it does not flicker as it counts.
[[nodiscard]] QString briefDuration(std::optional<Duration> duration);
[[nodiscard]] QString describeTtl(const inspect::LockState& lock, std::optional<Duration> left);
/// The window lists only this many holders or waiters of a lock, since the rows are made anew at each sample.
inline constexpr qsizetype mostParticipants = 500;

/// A line for each field, up to a few hundred.
[[nodiscard]] QString hashText(const inspect::HashFields& fields, qsizetype notGiven = 0);

/// These show the short form, and copy the exact one.
[[nodiscard]] Cell nameCell(const QByteArray& name);
[[nodiscard]] Cell ownerCell(const QByteArray& owner, const inspect::ClientNames& clientNames);
[[nodiscard]] Cell waitingCell(std::optional<qint64> waiting);
/// These two refer to their arguments.
[[nodiscard]] Cell verdictCell(const inspect::TrackedLock& lock);
[[nodiscard]] Cell outcomeCell(const inspect::AuditEntry& attempt);
/// Local time in a QDateTime format, and UTC when exact.
[[nodiscard]] Cell timeCell(qint64 epochMs, QStringView format);

} // namespace lockscope::ui
