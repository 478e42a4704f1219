#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/Time.h"

#include <QProcess>

#include <memory>

namespace lockscope::redis {

/// One run of a shell command that prints a password. An error quotes neither the command nor what it printed.
class PasswordCommand : public QObject, public std::enable_shared_from_this<PasswordCommand> {
    Q_OBJECT

public:
    /// Joins the run that is under way on this thread, if there is one, so that a hundred logins at once start one
    /// process. The process is killed when nobody holds the run any more.
    [[nodiscard]] static std::shared_ptr<PasswordCommand> run(const QString& command, Milliseconds timeLimit);

Q_SIGNALS:
    /// Once, and never from inside run().
    void finished(const lockscope::Result<QByteArray>& password);

private:
    PasswordCommand(const QString& command, Milliseconds timeLimit);

    void takeOutput(int exitCode, QProcess::ExitStatus status);
    void giveUp(const QString& message);
    void stop();

    QProcess m_process;
    bool m_hasEnded = false;
};

} // namespace lockscope::redis
