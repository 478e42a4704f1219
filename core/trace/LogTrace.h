#pragma once

#include "lockscope/inspect/formats/RuleTable.h"
#include "lockscope/trace/TraceResult.h"

#include <QIODevice>

#include <stop_token>

namespace lockscope::trace {

/// What `redis-cli monitor` printed for one node.
struct MonitorLog {
    /// For messages.
    QString name;
    /// Open for reading.
    QIODevice* device;
};

/// Decodes the logs of one deployment together, in order of time. A line that is damaged or cut costs only itself and
/// its script, and makes the result incomplete. A file that is empty, or has only bad lines, is an error.
[[nodiscard]] Result<TraceResult> traceLogs(const std::vector<MonitorLog>& logs, const inspect::RuleTable& rules,
                                            const QByteArray& match = {}, const std::stop_token& stop = {});
/// The same for files. `-` is the standard input.
[[nodiscard]] Result<TraceResult> traceFiles(const QStringList& paths, const inspect::RuleTable& rules,
                                             const QByteArray& match = {}, const std::stop_token& stop = {});
/// What a result calls them: their names, without their folders.
[[nodiscard]] QString labelOfLogs(const QStringList& paths);

} // namespace lockscope::trace
