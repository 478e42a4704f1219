#pragma once

#include "lockscope/inspect/events/Event.h"
#include "ui/widgets/RowsModel.h"

namespace lockscope::ui {

class Session;

/// Live events are of the last minutes on one server. Stored ones also show their day, and any other server.
enum class EventSource { Live, Stored };

[[nodiscard]] RecordModel<inspect::Event>::Format eventFormat(const Session& session, EventSource source);

} // namespace lockscope::ui
