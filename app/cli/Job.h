#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/Scope.h"

#include <QProcess>

namespace lockscope::cli {

/// A command and every process that it starts, on our standard streams. They die with us, even after `kill -9`.
class Job {
public:
    explicit Job(Clock& clock);
    ~Job();
    Q_DISABLE_COPY_MOVE(Job)

    [[nodiscard]] Result<> start(const QStringList& command, const QProcessEnvironment& environment);
    /// Says whether any of them is left.
    bool signalAll(int number) const; // NOLINT(modernize-use-nodiscard): often irrelevant

    /// Yields the command's exit status as a shell would give it, or nothing if the stop came first.
    [[nodiscard]] Task<std::optional<int>> finish(std::stop_token stop = {});

private:
    Clock& m_clock;
    Bell m_ended;
    qint64 m_group = 0;
    QProcess m_process;
    QProcess m_undertaker;
};

} // namespace lockscope::cli
