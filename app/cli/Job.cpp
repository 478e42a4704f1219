#include "cli/Job.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/base/Platform.h"

#include <csignal>

#include <unistd.h>

namespace lockscope::cli {

Job::Job(Clock& clock)
    : m_clock(clock)
{
    // It gets a session, and so a process group, of its own.
    platform::tieToThisThread(m_process);
    m_process.setProcessChannelMode(QProcess::ForwardedChannels);
    m_process.setInputChannelMode(QProcess::ForwardedInputChannel);
    QObject::connect(&m_process, &QProcess::finished, &m_process, [this] { m_ended.ring(); });
    m_undertaker.setChildProcessModifier([] { ::setsid(); });
}

Job::~Job()
{
    m_undertaker.kill();
    m_undertaker.waitForFinished();
}

Result<> Job::start(const QStringList& command, const QProcessEnvironment& environment)
{
    // The kernel would kill only our own child. This shell sees its input close when we die, and kills the rest.
    m_undertaker.start("/bin/sh", {"-c", R"(read -r group && ! read -r _ && kill -s KILL -- "-$group")"});
    if (!m_undertaker.waitForStarted())
        return fail(ErrorCode::Process, Tr::tr("Cannot start /bin/sh: %1").arg(m_undertaker.errorString()));

    m_process.setProcessEnvironment(environment);
    m_process.start(command.front(), command.sliced(1));
    if (!m_process.waitForStarted()) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("Cannot run “%1”: %2").arg(escaped(command.front().toUtf8()), m_process.errorString()));
    }
    m_group = m_process.processId();
    m_undertaker.write(QByteArray::number(m_group) + '\n');
    m_undertaker.waitForBytesWritten();
    return {};
}

bool Job::signalAll(int number) const
{
    return m_group > 0 && ::killpg(static_cast<pid_t>(m_group), number) == 0;
}

Task<std::optional<int>> Job::finish(std::stop_token stop)
{
    constexpr int firstSignalStatus = 128;
    if (m_process.state() != QProcess::NotRunning)
        co_await m_ended.wait(m_clock, never, stop);
    if (m_process.state() != QProcess::NotRunning)
        co_return std::nullopt;
    // After a crash, Qt gives the signal as the exit code.
    co_return m_process.exitCode() + (m_process.exitStatus() == QProcess::CrashExit ? firstSignalStatus : 0);
}

} // namespace lockscope::cli
