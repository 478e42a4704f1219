#include "lockscope/base/platform/FolderLock.h"
#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/platform/Sockets.h"
#include "lockscope/base/platform/windows/JobObject.h"

#include <QDir>
#include <QProcess>
#include <QWinEventNotifier>

#include <array>
#include <cwchar>
#include <thread>

namespace lockscope::platform {

namespace {

using Ticks = std::chrono::duration<qint64, std::ratio<1, 10'000'000>>;

} // namespace

void setProcessTitle(const std::vector<std::string>& words)
{
    // This is the memory that Task Manager reads.
    auto* const line = ::GetCommandLineW();
    std::wstring title;
    for (const auto& word : words)
        title += QString::fromStdString(word + ' ').toStdWString();
    title.resize(std::wcslen(line), L' ');
    std::ranges::copy(title, line);
}

struct PreciseTimer::Source {
    /// An ordinary one fires at the system's ticks, which are 15.6 ms apart.
    HANDLE handle = ::CreateWaitableTimerExW(nullptr, nullptr, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    QWinEventNotifier notifier{handle};
};

PreciseTimer::PreciseTimer()
    : m_source(std::make_unique<Source>())
{
    connect(&m_source->notifier, &QWinEventNotifier::activated, this, &PreciseTimer::timeout);
}

PreciseTimer::~PreciseTimer()
{
    auto* const handle = m_source->handle;
    m_source.reset();
    ::CloseHandle(handle);
}

void PreciseTimer::start(TimePoint when)
{
    const auto wait = std::clamp<Duration>(when - std::chrono::steady_clock::now(), Ticks(1), 1s);
    LARGE_INTEGER fromNow{};
    fromNow.QuadPart = -std::chrono::ceil<Ticks>(wait).count();
    ::SetWaitableTimer(m_source->handle, &fromNow, 0, nullptr, nullptr, FALSE);
}

void tieToThisThread(QProcess& process)
{
    new JobObject(process, CREATE_NO_WINDOW);
}

void killWithItsGroup(const QProcess& process)
{
    process.findChild<JobObject*>()->killAll();
}

void tieToThisThreadOnTerminal(QProcess& process)
{
    new JobObject(process, CREATE_NEW_PROCESS_GROUP);
}

void setShellCommand(QProcess& process, const QString& command)
{
    // With /s, cmd.exe takes off the outer quotes and reads the rest as if it had been typed.
    process.setProgram(qEnvironmentVariable("ComSpec", "cmd.exe"));
    process.setNativeArguments("/d /s /c \"" + command + '"');
}

QStringList extraProgramFolders()
{
    return {};
}

QString howToGetAServer()
{
    return Tr::tr("They have no Windows build, so run one in WSL or Docker, and connect to it.");
}

// A folder cannot be locked, so it is a file in it that nobody else may open. Windows removes it when it is closed.
FolderLock::FolderLock(const QString& path, Duration timeout)
{
    const auto name = QDir::toNativeSeparators(path + "/.lockscope-turn").toStdWString();
    const auto deadline = now() + timeout;
    while (true) {
        m_handle = reinterpret_cast<qintptr>(::CreateFileW(name.c_str(), GENERIC_READ | DELETE, 0, nullptr, OPEN_ALWAYS,
                                                           FILE_FLAG_DELETE_ON_CLOSE, nullptr));
        if (m_handle != -1)
            return;
        // Access is also denied while the file is being removed.
        const auto cause = ::GetLastError();
        if ((cause != ERROR_SHARING_VIOLATION && cause != ERROR_ACCESS_DENIED) || now() > deadline) {
            m_error = cause == ERROR_SHARING_VIOLATION
                        ? std::make_error_code(std::errc::operation_would_block)
                        : std::error_code(static_cast<int>(cause), std::system_category());
            return;
        }
        std::this_thread::sleep_for(5ms);
    }
}

FolderLock::~FolderLock()
{
    if (m_handle != -1)
        ::CloseHandle(reinterpret_cast<HANDLE>(m_handle));
}

void raiseOpenFileLimit() {}

std::optional<qsizetype> sendWithoutSignal(qintptr socket, QByteArrayView bytes)
{
    const auto size = static_cast<int>(std::min<qsizetype>(bytes.size(), INT_MAX));
    if (const int sent = ::send(static_cast<SOCKET>(socket), bytes.data(), size, 0); sent >= 0)
        return sent;
    return ::WSAGetLastError() == WSAEWOULDBLOCK ? std::optional<qsizetype>(0) : std::nullopt;
}

Result<qintptr> connectToUnixSocket(const QString& /*path*/)
{
    return fail(ErrorCode::Unreachable, Tr::tr("Unix sockets are not supported on Windows"));
}

void withSignalsBlocked(const std::function<void()>& work)
{
    work();
}

// Nothing runs on the thread itself after its `thread_local` objects are gone, so the system's pool does it.
void atThreadExit(std::function<void()> work)
{
    struct Waiting {
        std::function<void()> work;
        HANDLE thread = ::OpenThread(SYNCHRONIZE, FALSE, ::GetCurrentThreadId());
    };
    const auto finish = [](PTP_CALLBACK_INSTANCE, void* context, PTP_WAIT wait, TP_WAIT_RESULT) {
        const std::unique_ptr<Waiting> ended(static_cast<Waiting*>(context));
        ended->work();
        ::CloseThreadpoolWait(wait);
        ::CloseHandle(ended->thread);
    };
    auto* const waiting = new Waiting{std::move(work)};
    ::SetThreadpoolWait(::CreateThreadpoolWait(finish, waiting, nullptr), waiting->thread, nullptr);
}

int forkCount()
{
    return 0;
}

// The steady clock is the performance counter, which counts on while the machine sleeps.
Duration timeSuspended()
{
    return {};
}

Duration sinceBoot()
{
    return std::chrono::steady_clock::now().time_since_epoch();
}

Duration threadCpuTime()
{
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    ::GetThreadTimes(::GetCurrentThread(), &unused, &unused, &kernel, &user);
    const auto lengthOf = [](FILETIME time) { return Ticks((qint64{time.dwHighDateTime} << 32) + time.dwLowDateTime); };
    return lengthOf(kernel) + lengthOf(user);
}

Duration threadQueueTime()
{
    return {};
}

bool hasDisplay()
{
    return true;
}

QString userName()
{
    std::array<wchar_t, 257> name{};
    DWORD size = name.size();
    ::GetUserNameW(name.data(), &size);
    return QString::fromWCharArray(name.data());
}

} // namespace lockscope::platform
