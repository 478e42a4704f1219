#pragma once

#include "lockscope/inspect/Verdict.h"
#include "ui/widgets/Badge.h"

/// How the table, the details and the release dialog all put the same facts.
namespace lockscope::ui {

[[nodiscard]] Mark markOf(inspect::Verdict verdict);
/// What stands in for every verdict while the server does not answer.
[[nodiscard]] Mark staleMark();

/// The evidence for the verdict, as a sentence.
[[nodiscard]] QString evidenceSentence(const inspect::TrackedLock& lock);
/// Escaped, and without its middle if it is far longer than any screen.
[[nodiscard]] QString shownName(const QByteArray& name);
/// `8f14e45f:57`
[[nodiscard]] QString shortOwner(const QByteArray& owner);
/// `Thread 57 · hold count 2 · Write`
[[nodiscard]] QString describeHold(const inspect::Holder& holder);
[[nodiscard]] QString describeWaiters(const inspect::LockState& lock);
/// In one unit and rounded down, for a narrow column.
[[nodiscard]] QString briefDuration(Duration duration);
/// `left` to a fixed number of decimals, so that it does not flicker as it counts down.
[[nodiscard]] QString describeTtl(const inspect::LockState& lock, std::optional<Duration> left);
/// A line for each field, up to a few hundred.
[[nodiscard]] QString hashText(const inspect::HashFields& fields);

} // namespace lockscope::ui
