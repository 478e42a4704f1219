#include "lockscope/base/platform/Platform.h"

#include "lockscope/base/platform/FolderLock.h"
#include "lockscope/base/platform/unix/Kernel.h"

#include <QFile>
#include <QProcess>
#include <QSocketNotifier>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <cwchar>
#include <iostream>
#include <thread>

#include <fcntl.h>
#include <pthread.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <termios.h>
#include <unistd.h>

namespace lockscope::platform {

namespace {

std::span<char> argumentMemory;
std::array<int, 2> signalPipe{-1, -1};
std::vector<int> watchedSignals;

void forwardSignal(int number)
{
    const int savedErrno = errno;
    const auto byte = static_cast<char>(number);
    [[maybe_unused]] const auto written = ::write(signalPipe[1], &byte, 1);
    errno = savedErrno;
}

// What the parent set to be ignored, as nohup does, stays ignored. A shell does that to SIGINT for any background job,
// where `kill -INT` is still expected to work.
void watchSignals(std::initializer_list<int> numbers)
{
    for (const int number : numbers) {
        if (std::signal(number, forwardSignal) != SIG_IGN || number == SIGINT)
            watchedSignals.push_back(number);
        else
            std::signal(number, SIG_IGN);
    }
}

bool keepFromBlockingAndChildren(int descriptor)
{
    return ::fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 && ::fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0;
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

Duration readClock(clockid_t clock)
{
    timespec time{};
    ::clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void startProgram(std::span<char*> arguments)
{
    // The kernel lays them out one after the other, and shows what is there now.
    if (!arguments.empty())
        argumentMemory = {arguments.front(), arguments.back() + std::strlen(arguments.back()) + 1};
}

void setProcessTitle(const std::vector<std::string>& words)
{
    if (argumentMemory.empty())
        return;
    std::string title;
    for (const auto& word : words)
        title += word + '\0';
    // The last byte stays zero, or the kernel would read on into the environment.
    title.resize(argumentMemory.size() - 1);
    std::ranges::copy(title, argumentMemory.begin());
}

SignalWatcher::SignalWatcher()
{
    Q_ASSERT(signalPipe[0] == -1);
    if (::socketpair(AF_UNIX, SOCK_STREAM | closeOnExecFlag, 0, signalPipe.data()) != 0)
        qFatal("No pipe for signals: %s", qPrintable(qt_error_string()));
    std::ranges::for_each(signalPipe, keepFromBlockingAndChildren);

    const auto* notifier = new QSocketNotifier(signalPipe[0], QSocketNotifier::Read, this);
    connect(notifier, &QSocketNotifier::activated, this, [this] {
        char number = 0;
        if (::read(signalPipe[0], &number, 1) == 1)
            Q_EMIT received(number);
    });
    watchSignals({SIGINT, SIGTERM, SIGHUP});
}

SignalWatcher::~SignalWatcher()
{
    stopWatching();
    findChild<QSocketNotifier*>()->setEnabled(false);
    for (int& end : signalPipe)
        ::close(std::exchange(end, -1));
}

void SignalWatcher::watchSuspension()
{
    watchSignals({SIGTSTP});
}

void SignalWatcher::watchQuitAndUserSignals()
{
    watchSignals({SIGQUIT, SIGUSR1, SIGUSR2});
}

void SignalWatcher::stopWatching()
{
    for (const int number : std::exchange(watchedSignals, {}))
        std::signal(number, SIG_DFL);
}

bool SignalWatcher::isSuspension(int number)
{
    return number == SIGTSTP;
}

void suspendThisProcess()
{
    std::raise(SIGSTOP);
}

void tieToThisThread(QProcess& process)
{
    killWhenWeEnd(process);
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
    killWhenWeEnd(process);
    process.setChildProcessModifier([parent = ::getpid()] {
        std::signal(SIGINT, SIG_IGN);
        std::signal(SIGHUP, SIG_IGN);
        dieWith(parent);
    });
}

void setShellCommand(QProcess& process, const QString& command)
{
    process.setProgram("/bin/sh");
    process.setArguments({"-c", command});
}

HiddenTyping::HiddenTyping()
    : m_wasShown(exchangeEcho(false))
{
}

HiddenTyping::~HiddenTyping()
{
    exchangeEcho(m_wasShown);
}

void readTypedLine(QObject& context, const std::function<void(const QByteArray&)>& take)
{
    auto* input = new QSocketNotifier(STDIN_FILENO, QSocketNotifier::Read, &context);
    QObject::connect(input, &QSocketNotifier::activated, input, [input, take] {
        input->setEnabled(false);
        std::string line;
        std::getline(std::cin, line);
        take(QByteArray::fromStdString(line));
    });
}

FolderLock::FolderLock(const QString& path, Duration timeout)
    : m_handle(::open(QFile::encodeName(path).constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC))
{
    const auto deadline = now() + timeout;
    while (m_handle < 0 || ::flock(static_cast<int>(m_handle), LOCK_EX | LOCK_NB) != 0) {
        if (const int cause = errno; cause != EWOULDBLOCK || now() > deadline) {
            m_error = {cause, std::generic_category()};
            return;
        }
        std::this_thread::sleep_for(5ms);
    }
}

FolderLock::~FolderLock()
{
    if (m_handle >= 0)
        ::close(static_cast<int>(m_handle));
}

void raiseOpenFileLimit()
{
    rlimit limit{};
    if (::getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    // macOS calls the hard limit infinite, and then refuses more than its own.
    const auto before = std::exchange(limit.rlim_cur, limit.rlim_max);
    while (limit.rlim_cur > before && ::setrlimit(RLIMIT_NOFILE, &limit) != 0)
        limit.rlim_cur /= 2;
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
    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    if (std::cmp_greater_equal(name.size(), sizeof address.sun_path))
        return fail(ErrorCode::Unreachable, qt_error_string(ENAMETOOLONG));
    std::ranges::copy(name, std::begin(address.sun_path));

    const int descriptor = ::socket(AF_UNIX, SOCK_STREAM | closeOnExecFlag, 0);
    if (descriptor >= 0 && keepFromBlockingAndChildren(descriptor)
        && ::connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0)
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
    sigfillset(&blocked);
    // A fault belongs to its own thread, and blocking it would get past the program's crash handler.
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
        sigdelset(&blocked, fault);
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

Duration threadCpuTime()
{
    return readClock(CLOCK_THREAD_CPUTIME_ID);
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
