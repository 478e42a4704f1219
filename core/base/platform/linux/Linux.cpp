#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/platform/unix/Kernel.h"

#include <QSocketNotifier>

#include <array>
#include <atomic>
#include <csignal>
#include <fstream>

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lockscope::platform {

namespace {

/// Never too much, as time passes between the two readings.
Duration suspendedSinceBoot()
{
    const auto all = sinceBoot();
    return all - readClock(CLOCK_MONOTONIC);
}

Duration suspendedBeforeUs()
{
    // The best of a few, since the thread may be preempted within one.
    static const auto length = std::max({suspendedSinceBoot(), suspendedSinceBoot(), suspendedSinceBoot()});
    return length;
}

void setTimer(int timer, Duration moment)
{
    // Zero would disarm the timer.
    moment = std::max<Duration>(moment, 1ns);
    const itimerspec setting{.it_value = {.tv_sec = moment / 1s, .tv_nsec = (moment % 1s) / 1ns}};
    ::timerfd_settime(timer, TFD_TIMER_ABSTIME, &setting, nullptr);
}

} // namespace

const int closeOnExecFlag = SOCK_CLOEXEC;
const int everyChildFlag = __WALL;
const char* const descriptorFolder = "/proc/self/fd";

struct PreciseTimer::Source {
    int descriptor = ::timerfd_create(CLOCK_BOOTTIME, TFD_NONBLOCK | TFD_CLOEXEC);
    QSocketNotifier notifier{descriptor, QSocketNotifier::Read};
};

PreciseTimer::PreciseTimer()
    : m_source(std::make_unique<Source>())
{
    connect(&m_source->notifier, &QSocketNotifier::activated, this, [this] {
        quint64 expirations = 0;
        if (::read(m_source->descriptor, &expirations, sizeof expirations) > 0)
            Q_EMIT timeout();
    });
}

PreciseTimer::~PreciseTimer()
{
    m_source->notifier.setEnabled(false);
    ::close(m_source->descriptor);
}

void PreciseTimer::start(TimePoint when)
{
    setTimer(m_source->descriptor, when.time_since_epoch() + suspendedBeforeUs());
}

bool JobEvents::open()
{
    sigset_t childEnded;
    ::sigemptyset(&childEnded);
    ::sigaddset(&childEnded, SIGCHLD);
    m_descriptors = {::timerfd_create(CLOCK_BOOTTIME, TFD_CLOEXEC),
                     ::signalfd(-1, &childEnded, SFD_NONBLOCK | SFD_CLOEXEC)};
    return std::ranges::min(m_descriptors) >= 0;
}

void JobEvents::waitUntil(Duration moment, int socket) const
{
    const int timer = m_descriptors.front();
    const int childSignals = m_descriptors.back();
    setTimer(timer, moment);
    std::array sources{pollfd{timer, POLLIN, 0}, pollfd{childSignals, POLLIN, 0}, pollfd{socket, POLLIN, 0}};
    ::poll(sources.data(), sources.size(), -1);
    signalfd_siginfo unused{};
    [[maybe_unused]] const auto length = ::read(childSignals, &unused, sizeof unused);
}

void dieWith(int parent)
{
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (::getppid() != parent) // It died before the line above.
        ::_exit(1);
}

void killWhenWeEnd(QProcess& /*process*/) {}

void nameThisProcess(const char* name)
{
    ::prctl(PR_SET_NAME, name);
}

Duration timeSuspended()
{
    // It changes only by a real sleep, so that the noise between two readings moves no deadline.
    static std::atomic<Duration> known;
    const auto before = suspendedBeforeUs();
    if (const auto length = suspendedSinceBoot() - before; length > known.load(std::memory_order_relaxed) + 1ms)
        known.store(length, std::memory_order_relaxed);
    return known.load(std::memory_order_relaxed);
}

Duration sinceBoot()
{
    return readClock(CLOCK_BOOTTIME);
}

Duration threadQueueTime()
{
    qint64 running = 0;
    qint64 queued = 0;
    std::ifstream("/proc/thread-self/schedstat") >> running >> queued;
    return std::chrono::nanoseconds(queued);
}

bool hasDisplay()
{
    return !std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                qEnvironmentVariableIsEmpty);
}

QStringList extraProgramFolders()
{
    return {};
}

QString howToGetAServer()
{
    return Tr::tr("Install redis-server with apt, or valkey with dnf.");
}

} // namespace lockscope::platform
