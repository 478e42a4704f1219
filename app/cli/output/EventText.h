#pragma once

#include "lockscope/inspect/snapshot/ObservedEvent.h"

namespace lockscope::cli {

/// One line of a stream.
[[nodiscard]] QString eventLine(const inspect::ObservedEvent& event, const inspect::ClientNames& clientNames);

/// These keep the order that they are given.
[[nodiscard]] QString eventTable(const QList<inspect::ObservedEvent>& events, const inspect::ClientNames& clientNames);
[[nodiscard]] QString timelineTable(const QList<inspect::HoldSpan>& spans, const inspect::ClientNames& clientNames);
[[nodiscard]] QString hottestTable(const QList<inspect::HotLock>& locks);

} // namespace lockscope::cli
