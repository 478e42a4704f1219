#pragma once

#include "lockscope/inspect/monitoring/HealthCheck.h"

namespace lockscope::inspect {

/// The outcome of a check in Prometheus's text format. If the server could not be seen whole, it says only that, since
/// too low a count would silence an alert.
[[nodiscard]] QByteArray toPrometheus(const QString& server, const HealthCheck& check, const Snapshot& last,
                                      bool isComplete);

} // namespace lockscope::inspect
