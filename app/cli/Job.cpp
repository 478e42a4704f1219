#include "cli/Job.h"

#include "lockscope/base/Escaping.h"

namespace lockscope::cli {

Job::Job(Clock& clock)
    : m_clock(clock)
{
    // It gets a session, and so a process group, of its own.
    platform::tieToThisThread(m_process);
    m_process.setProcessChannelMode(QProcess::ForwardedChannels);
    m_process.setInputChannelMode(QProcess::ForwardedInputChannel);
    QObject::connect(&m_process, &QProcess::finished, &m_process, [this] { m_ended.notify(); });
}

Result<> Job::start(const QStringList& command, const QProcessEnvironment& environment)
{
    if (auto prepared = m_group.prepare(); !prepared)
        return prepared;

    m_process.setProcessEnvironment(environment);
    m_process.start(command.front(), command.sliced(1));
    if (!m_process.waitForStarted()) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("Cannot run “%1”: %2").arg(escaped(command.front().toUtf8()), m_process.errorString()));
    }
    m_group.adopt(m_process);
    return {};
}

Task<std::optional<ExitStatus>> Job::finish(std::stop_token stop)
{
    if (m_process.state() != QProcess::NotRunning)
        co_await m_ended.wait(m_clock, never, stop);
    if (m_process.state() != QProcess::NotRunning)
        co_return std::nullopt;
    // After a crash, Qt gives the signal as the exit code.
    const int code = m_process.exitCode();
    co_return m_process.exitStatus() == QProcess::CrashExit ? statusAfterSignal(code) : static_cast<ExitStatus>(code);
}

} // namespace lockscope::cli
