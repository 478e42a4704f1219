#pragma once

#include "cli/ExitStatus.h"
#include "lockscope/base/Platform.h"
#include "lockscope/base/Scope.h"

#include <QProcess>

namespace lockscope::cli {

/// A command and every process that it starts, on our standard streams. They die with us, even after `kill -9`.
class Job {
public:
    explicit Job(Clock& clock);

    [[nodiscard]] Result<> start(const QStringList& command, const QProcessEnvironment& environment);
    [[nodiscard]] const platform::ProcessGroup& group() const { return m_group; }

    /// Yields the command's exit status as a shell would give it, or nothing if the stop came first.
    [[nodiscard]] Task<std::optional<ExitStatus>> finish(std::stop_token stop = {});

private:
    Clock& m_clock;
    AsyncEvent m_ended;
    QProcess m_process;
    platform::ProcessGroup m_group;
};

} // namespace lockscope::cli
