#pragma once

#include "lockscope/inspect/snapshot/ObservedEvent.h"

namespace lockscope::cli {

/// One line of a stream.
[[nodiscard]] QString eventLine(const inspect::ObservedEvent& event, const inspect::Nicknames& nicknames);

/// These keep the order that they are given.
[[nodiscard]] QString eventTable(const QList<inspect::ObservedEvent>& events, const inspect::Nicknames& nicknames);
[[nodiscard]] QString timelineTable(const QList<inspect::HoldSpan>& spans, const inspect::Nicknames& nicknames);
[[nodiscard]] QString hottestTable(const QList<inspect::HotLock>& locks);

} // namespace lockscope::cli
