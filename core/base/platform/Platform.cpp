#include "lockscope/base/platform/Platform.h"

#include "lockscope/base/platform/FolderLock.h"

#include <QFile>
#include <QProcess>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cwchar>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <pthread.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <sys/un.h>
#include <termios.h>
#include <unistd.h>

namespace lockscope::platform {

namespace {

std::array<int, 2> signalPipe{-1, -1};

void forwardSignal(int number)
{
    const int savedErrno = errno;
    const auto byte = static_cast<char>(number);
    [[maybe_unused]] const auto written = ::write(signalPipe[1], &byte, 1);
    errno = savedErrno;
}

void dieWith(pid_t parent)
{
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (::getppid() != parent) // It died before the line above.
        ::_exit(1);
}

Duration readClock(clockid_t scheduler)
{
    timespec time{};
    ::clock_gettime(scheduler, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// Never too much, as time passes between the two readings.
Duration suspendedSinceBoot()
{
    const auto sinceBoot = readClock(CLOCK_BOOTTIME);
    return sinceBoot - readClock(CLOCK_MONOTONIC);
}

Duration suspendedBeforeUs()
{
    // The best of a few, since the thread may be preempted within one.
    static const auto length = std::max({suspendedSinceBoot(), suspendedSinceBoot(), suspendedSinceBoot()});
    return length;
}

bool exchangeEcho(bool isOn)
{
    termios settings{};
    if (::tcgetattr(STDIN_FILENO, &settings) != 0)
        return false;
    const bool wasOn = (settings.c_lflag & ECHO) != 0;
    settings.c_lflag = isOn ? settings.c_lflag | ECHO : settings.c_lflag & ~tcflag_t{ECHO};
    ::tcsetattr(STDIN_FILENO, TCSANOW, &settings);
    return wasOn;
}

} // namespace

PreciseTimer::PreciseTimer()
    : m_descriptor(::timerfd_create(CLOCK_BOOTTIME, TFD_NONBLOCK | TFD_CLOEXEC))
    , m_notifier(m_descriptor, QSocketNotifier::Read)
{
    connect(&m_notifier, &QSocketNotifier::activated, this, [this] {
        quint64 expirations = 0;
        if (::read(m_descriptor, &expirations, sizeof expirations) > 0)
            Q_EMIT timeout();
    });
}

PreciseTimer::~PreciseTimer()
{
    m_notifier.setEnabled(false);
    ::close(m_descriptor);
}

void PreciseTimer::start(TimePoint when) // NOLINT(readability-make-member-function-const): it changes the timer
{
    // Zero would disarm the timer.
    const auto sinceEpoch = std::max<Duration>(when.time_since_epoch() + suspendedBeforeUs(), 1ns);
    const itimerspec setting{.it_value = {.tv_sec = sinceEpoch / 1s, .tv_nsec = (sinceEpoch % 1s) / 1ns}};
    ::timerfd_settime(m_descriptor, TFD_TIMER_ABSTIME, &setting, nullptr);
}

SignalWatcher::SignalWatcher()
    : SignalWatcher({SIGINT, SIGTERM, SIGHUP})
{
}

SignalWatcher::SignalWatcher(const std::vector<int>& numbers)
    : m_notifier(QSocketNotifier::Read)
{
    Q_ASSERT(signalPipe[0] == -1);
    if (::pipe2(signalPipe.data(), O_CLOEXEC | O_NONBLOCK) != 0)
        qFatal("No pipe for signals: %s", qPrintable(qt_error_string()));

    m_notifier.setSocket(signalPipe[0]);
    m_notifier.setEnabled(true);
    connect(&m_notifier, &QSocketNotifier::activated, this, [this] {
        char number = 0;
        if (::read(signalPipe[0], &number, 1) == 1)
            Q_EMIT received(number);
    });

    for (const int number : numbers)
        watch(number);
}

// What the parent set to be ignored, as nohup does, stays ignored. A shell does that to SIGINT for any background job,
// where `kill -INT` is still expected to work.
void SignalWatcher::watch(int number)
{
    if (std::signal(number, forwardSignal) != SIG_IGN || number == SIGINT)
        m_numbers.push_back(number);
    else
        std::signal(number, SIG_IGN);
}

SignalWatcher::~SignalWatcher()
{
    for (const int number : m_numbers)
        std::signal(number, SIG_DFL);
    m_notifier.setEnabled(false);
    for (int& end : signalPipe)
        ::close(std::exchange(end, -1));
}

void tieToThisThread(QProcess& process)
{
    process.setChildProcessModifier([parent = ::getpid()] {
        ::setsid();
        dieWith(parent);
    });
}

void killWithItsGroup(const QProcess& process)
{
    if (const auto leader = static_cast<pid_t>(process.processId()); leader > 0) {
        ::kill(-leader, SIGKILL);
        ::kill(leader, SIGKILL); // It may not have made its group yet.
    }
}

void tieToThisThreadOnTerminal(QProcess& process)
{
    process.setChildProcessModifier([parent = ::getpid()] {
        std::signal(SIGINT, SIG_IGN);
        std::signal(SIGHUP, SIG_IGN);
        dieWith(parent);
    });
}

HiddenTyping::HiddenTyping()
    : m_wasShown(exchangeEcho(false))
{
}

HiddenTyping::~HiddenTyping()
{
    exchangeEcho(m_wasShown);
}

FolderLock::FolderLock(const QString& path, Duration timeout)
    : m_descriptor(::open(QFile::encodeName(path).constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC))
{
    const auto deadline = now() + timeout;
    while (m_descriptor < 0 || ::flock(m_descriptor, LOCK_EX | LOCK_NB) != 0) {
        if (const int cause = errno; cause != EWOULDBLOCK || now() > deadline) {
            m_error = {cause, std::generic_category()};
            return;
        }
        std::this_thread::sleep_for(5ms);
    }
}

FolderLock::~FolderLock()
{
    if (m_descriptor >= 0)
        ::close(m_descriptor);
}

void raiseOpenFileLimit()
{
    rlimit limit{};
    if (::getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        ::setrlimit(RLIMIT_NOFILE, &limit);
    }
}

std::optional<qsizetype> sendWithoutSignal(qintptr socket, QByteArrayView bytes)
{
    const auto sent = ::send(static_cast<int>(socket), bytes.data(), static_cast<size_t>(bytes.size()), MSG_NOSIGNAL);
    if (sent >= 0)
        return sent;
    return errno == EAGAIN || errno == EINTR ? std::optional<qsizetype>(0) : std::nullopt;
}

Result<qintptr> connectToUnixSocket(const QString& path)
{
    const auto name = QFile::encodeName(path);
    sockaddr_un address{.sun_family = AF_UNIX};
    if (std::cmp_greater_equal(name.size(), sizeof address.sun_path))
        return fail(ErrorCode::Unreachable, qt_error_string(ENAMETOOLONG));
    std::ranges::copy(name, std::begin(address.sun_path));

    const int descriptor = ::socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor >= 0 && ::connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0)
        return descriptor;
    const auto cause = qt_error_string(errno);
    if (descriptor >= 0)
        ::close(descriptor);
    return fail(ErrorCode::Unreachable, cause);
}

void withSignalsBlocked(const std::function<void()>& work)
{
    sigset_t blocked;
    sigset_t before;
    ::sigfillset(&blocked);
    // A fault belongs to its own thread, and blocking it would get past the program's crash handler.
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
        ::sigdelset(&blocked, fault);
    ::pthread_sigmask(SIG_BLOCK, &blocked, &before);
    work();
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

void atThreadExit(std::function<void()> work)
{
    using Work = std::function<void()>;
    static const pthread_key_t key = [] {
        pthread_key_t made{};
        ::pthread_key_create(&made, [](void* stored) { (*std::unique_ptr<Work>(static_cast<Work*>(stored)))(); });
        return made;
    }();
    ::pthread_setspecific(key, new Work(std::move(work)));
}

int forkCount()
{
    static std::atomic<int> count = 0;
    [[maybe_unused]] static const int registered = ::pthread_atfork(nullptr, nullptr, [] { ++count; });
    return count.load(std::memory_order_relaxed);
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

Duration threadCpuTime()
{
    return readClock(CLOCK_THREAD_CPUTIME_ID);
}

Duration threadQueueTime()
{
    qint64 running = 0;
    qint64 queued = 0;
    std::ifstream("/proc/thread-self/schedstat") >> running >> queued;
    return std::chrono::nanoseconds(queued);
}

bool isTerminal(int descriptor)
{
    return ::isatty(descriptor) == 1;
}

qsizetype terminalWidth(const QString& text)
{
    qsizetype width = 0;
    for (const auto character : text.toUcs4())
        width += std::abs(::wcwidth(static_cast<wchar_t>(character))); // -1 for one that the locale does not know
    return width;
}

QString userName()
{
    const auto* account = ::getpwuid(::geteuid());
    return account ? QString::fromLocal8Bit(account->pw_name) : QString::number(::geteuid());
}

} // namespace lockscope::platform
