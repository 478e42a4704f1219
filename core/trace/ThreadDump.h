#pragma once

#include "lockscope/base/Result.h"

#include <QStringList>

namespace lockscope::trace {

/// One thread of a Java thread dump, as escaped text.
struct ThreadStack {
    /// Its header, its state and its frames.
    QStringList lines;
    /// What the frames say about a lock that it holds, if they say anything.
    QString reading;
};

/// The thread with that number, in the output of `jstack`, `jcmd Thread.print` or `Thread.dump_to_file`, or `kill -3`.
/// Of several dumps, the last counts. The error says whether it is no dump or lacks the thread.
[[nodiscard]] Result<ThreadStack> stackOf(const QString& dump, const QByteArray& thread);
/// The text of a dump, with its file's name in an error.
[[nodiscard]] Result<QString> readThreadDump(const QString& path);

} // namespace lockscope::trace
