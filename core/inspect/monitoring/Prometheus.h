#pragma once

#include "lockscope/inspect/monitoring/HealthCheck.h"

namespace lockscope::inspect {

/// The outcome of a check in Prometheus's text format. If the server could not be seen whole, it says only that, since
/// too low a count would silence an alert.
[[nodiscard]] QByteArray toPrometheus(const QString& server, const HealthCheck& check, const Snapshot& last,
                                      bool isComplete);

/// What a watch exports besides.
struct WatchFigures {
    /// The incidents that have begun, by their first problem.
    QMap<QString, qint64> incidents;
    /// Whether the last write of the recording worked, if there is one.
    std::optional<bool> isRecording;
};

/// To follow the text above. The figures of locks and patterns are left out in the same case.
[[nodiscard]] QByteArray toPrometheus(const QString& server, const WatchFigures& watch, const Snapshot& last,
                                      bool isComplete);

} // namespace lockscope::inspect
