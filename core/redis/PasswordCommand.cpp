#include "lockscope/redis/PasswordCommand.h"

#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/text/Units.h"

#include <QAbstractEventDispatcher>
#include <QTimer>

namespace lockscope::redis {

std::shared_ptr<PasswordCommand> PasswordCommand::run(const QString& command, Milliseconds timeLimit)
{
    for (auto* other :
         QAbstractEventDispatcher::instance()->findChildren<PasswordCommand*>(command, Qt::FindDirectChildrenOnly)) {
        if (!other->m_hasEnded)
            return other->shared_from_this();
    }
    // Its last holder may let go from inside its signal.
    const auto release = [](PasswordCommand* unwanted) {
        unwanted->stop();
        unwanted->deleteLater();
    };
    return {new PasswordCommand(command, timeLimit), release};
}

// Its parent deletes it if the thread ends first.
PasswordCommand::PasswordCommand(const QString& command, Milliseconds timeLimit)
    : QObject(QAbstractEventDispatcher::instance())
{
    constexpr qint64 longestOutput = 65536;
    setObjectName(command);
    connect(&m_process, &QProcess::finished, this, &PasswordCommand::takeOutput);
    connect(&m_process, &QProcess::readyReadStandardOutput, this, [this] {
        if (m_process.bytesAvailable() > longestOutput)
            giveUp(tr("The password command printed more than 64 KiB."));
    });
    const auto noteError = [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            giveUp(tr("The password command could not be started."));
    };
    connect(&m_process, &QProcess::errorOccurred, this, noteError, Qt::QueuedConnection);
    QTimer::singleShot(timeLimit, this, [this, timeLimit] {
        giveUp(tr("The password command did not end within %1. It cannot ask questions on the terminal.")
                   .arg(formatDuration(timeLimit)));
    });

    platform::tieToThisThread(m_process);
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setStandardErrorFile(QProcess::nullDevice());
    platform::setShellCommand(m_process, command);
    m_process.start(QIODevice::ReadOnly);
}

void PasswordCommand::takeOutput(int exitCode, QProcess::ExitStatus status)
{
    auto password = m_process.readAllStandardOutput().split('\n').first();
    if (password.endsWith('\r'))
        password.chop(1);
    if (status != QProcess::NormalExit)
        giveUp(tr("The password command was killed."));
    else if (exitCode != 0)
        giveUp(tr("The password command ended with status %1. Run it in a shell to see why.").arg(exitCode));
    else if (password.isEmpty())
        giveUp(tr("The password command printed no password on its first line."));
    else if (!std::exchange(m_hasEnded, true))
        Q_EMIT finished(password);
}

// Not ErrorCode::Authentication, which is final: the service behind the command may be back for the next login.
void PasswordCommand::giveUp(const QString& message)
{
    if (m_hasEnded)
        return;
    stop();
    Q_EMIT finished(fail({ErrorCode::Unreachable, message, ConnectStage::Login}));
}

void PasswordCommand::stop()
{
    m_hasEnded = true;
    m_process.disconnect(this);
    platform::killWithItsGroup(m_process);
    // QProcess warns if it is destroyed before it has seen the end.
    m_process.waitForFinished(100);
}

} // namespace lockscope::redis
