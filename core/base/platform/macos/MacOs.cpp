// This folder uses POSIX alone, so that Linux can build and test it too: -DLOCKSCOPE_PLATFORM=macos.
#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/platform/unix/Kernel.h"

#include <QProcess>

#include <condition_variable>
#include <mutex>
#include <thread>

#include <unistd.h>

namespace lockscope::platform {

namespace {

/// A shell that waits on a pipe from us, which closes however we end.
class ParentWatcher : public QProcess {
public:
    explicit ParentWatcher(QProcess& tied)
        : QProcess(&tied)
    {
        setStandardOutputFile(nullDevice());
        setStandardErrorFile(nullDevice());
        setChildProcessModifier([] { ::setsid(); });
        connect(&tied, &QProcess::started, this, [this, &tied] {
            setShellCommand(*this, QStringLiteral("read line; kill -s KILL -- -%1 %1").arg(tied.processId()));
            start();
        });
        // Its number may soon be another's.
        connect(&tied, &QProcess::finished, this, &ParentWatcher::end);
    }

    ~ParentWatcher() override { end(); }
    Q_DISABLE_COPY_MOVE(ParentWatcher)

private:
    void end()
    {
        kill();
        waitForFinished();
    }
};

} // namespace

const int closeOnExecFlag = 0;
const int everyChildFlag = 0;
const char* const descriptorFolder = "/dev/fd";

/// POSIX has no timer that an event loop can wait on, so a thread does the waiting.
struct PreciseTimer::Source {
    std::mutex mutex;
    std::condition_variable changed;
    TimePoint when = never;
    bool isClosed = false;
    std::thread thread;

    void run(PreciseTimer* timer)
    {
        std::unique_lock guard(mutex);
        while (!isClosed) {
            if (when == never) {
                changed.wait(guard);
            } else if (const auto left = when - std::chrono::steady_clock::now(); left > 0s) {
                changed.wait_for(guard, std::min<Duration>(left, 1s));
            } else {
                when = never;
                QMetaObject::invokeMethod(timer, &PreciseTimer::timeout, Qt::QueuedConnection);
            }
        }
    }
};

PreciseTimer::PreciseTimer()
    : m_source(std::make_unique<Source>())
{
    withSignalsBlocked([this] { m_source->thread = std::thread(&Source::run, m_source.get(), this); });
}

PreciseTimer::~PreciseTimer()
{
    {
        const std::scoped_lock guard(m_source->mutex);
        m_source->isClosed = true;
    }
    m_source->changed.notify_one();
    m_source->thread.join();
}

void PreciseTimer::start(TimePoint when)
{
    const std::scoped_lock guard(m_source->mutex);
    m_source->when = when;
    m_source->changed.notify_one();
}

void dieWith(int /*parent*/) {}

void killWhenWeEnd(QProcess& process)
{
    new ParentWatcher(process);
}

void nameThisProcess(const char* /*name*/) {}

// Here the steady clock counts on while the machine sleeps.
Duration timeSuspended()
{
    return {};
}

Duration sinceBoot()
{
    return std::chrono::steady_clock::now().time_since_epoch();
}

Duration threadQueueTime()
{
    return {};
}

bool hasDisplay()
{
    return true;
}

QStringList extraProgramFolders()
{
    return {"/opt/homebrew/bin", "/usr/local/bin"};
}

QString howToGetAServer()
{
    return Tr::tr("Install one with “brew install redis”.");
}

} // namespace lockscope::platform
