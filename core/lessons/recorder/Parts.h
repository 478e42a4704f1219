#pragma once

#include "lockscope/lessons/Recording.h"
#include "lockscope/lessons/recorder/Evidence.h"

/// Each part of a recording, still in real time.
namespace lockscope::lessons::recorder {

[[nodiscard]] QList<RecordedClient> clientsOf(const Evidence& evidence, const JavaRecipe& recipe);
[[nodiscard]] QList<HoldOverlap> overlapsOf(const Evidence& evidence);
[[nodiscard]] QList<RecordedKey> keysOf(const Evidence& evidence);
[[nodiscard]] QList<RecordedCommand> commandsOf(const Evidence& evidence);

/// `counter` is the lesson's, for a run that sells nothing.
[[nodiscard]] QList<Tally> talliesOf(const Evidence& evidence, const QString& counter);
[[nodiscard]] QList<RecordedFinding> findingsOf(const Evidence& evidence);
[[nodiscard]] LessonVerdict verdictOf(const Evidence& evidence);
/// `Sold 11 of 10.`
[[nodiscard]] QString scoreOf(const Evidence& evidence);

/// The first time that each thing happened for which there is a caption, and the end. With no captions it takes the
/// plain ones. `recording` has all other parts.
[[nodiscard]] QList<Moment> momentsOf(const Evidence& evidence, const Recording& recording, Captions captions);

} // namespace lockscope::lessons::recorder
