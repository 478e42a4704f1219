#pragma once

#include "lockscope/inspect/model/ObservedEvent.h"
#include "ui/widgets/RowsModel.h"

namespace lockscope::ui {

class Session;

/// Live events are of the last minutes on one server. Stored ones also show their day, and any other server.
enum class EventSource { Live, Stored };

[[nodiscard]] RecordModel<inspect::ObservedEvent>::Format eventFormat(const Session& session, EventSource source);

} // namespace lockscope::ui
