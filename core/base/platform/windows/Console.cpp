#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/platform/windows/JobObject.h"

#include <QCoreApplication>
#include <QPointer>
#include <QRegularExpression>

#include <array>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <thread>

#include <fcntl.h>
#include <io.h>

namespace lockscope::platform {

namespace {

std::mutex watcherMutex;
SignalWatcher* consoleWatcher = nullptr;

/// Windows calls it on a thread of its own.
BOOL WINAPI forwardConsoleEvent(DWORD event)
{
    const bool isKey = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    {
        const std::scoped_lock guard(watcherMutex);
        if (consoleWatcher == nullptr)
            return FALSE;
        QMetaObject::invokeMethod(
            consoleWatcher, [watcher = consoleWatcher, isKey] { Q_EMIT watcher->received(isKey ? SIGINT : SIGTERM); },
            Qt::QueuedConnection);
    }
    // The process is killed as soon as this returns, and otherwise has five seconds to clean up.
    if (!isKey)
        ::Sleep(INFINITE);
    return TRUE;
}

HANDLE handleOf(int descriptor)
{
    return descriptor < 0 ? INVALID_HANDLE_VALUE : reinterpret_cast<HANDLE>(::_get_osfhandle(descriptor));
}

/// Says whether it was on.
bool exchangeConsoleMode(DWORD stream, DWORD flag, bool isOn)
{
    DWORD mode = 0;
    if (::GetConsoleMode(::GetStdHandle(stream), &mode))
        ::SetConsoleMode(::GetStdHandle(stream), isOn ? mode | flag : mode & ~flag);
    return (mode & flag) != 0;
}

} // namespace

// The programs' manifest makes UTF-8 the encoding of their arguments and environment.
void startProgram(std::span<char*> arguments)
{
    if (arguments.size() == 5 && qstrcmp(arguments[1], supervisorOption) == 0)
        superviseJob(arguments[2], arguments[3], arguments[4]);

#ifdef __MINGW32__
    // MinGW frees a thread's `thread_local` objects before it runs their destructors, and Qt has one for each thread
    // that runs a compiled expression. Qt reads this setting once.
    qputenv("QT_ENABLE_REGEXP_JIT", "0");
    QRegularExpression("once").optimize();
    qunsetenv("QT_ENABLE_REGEXP_JIT");
#endif

    // A program with a window gets no console, but --help belongs on that of the shell that started it.
    if (::GetStdHandle(STD_OUTPUT_HANDLE) == nullptr && arguments.size() > 1
        && ::AttachConsole(ATTACH_PARENT_PROCESS)) {
        std::ignore = std::freopen("CONOUT$", "w", stdout);
        std::ignore = std::freopen("CONOUT$", "w", stderr);
    }
    // A CSV has line ends of its own, which text mode would double.
    for (auto* stream : {stdin, stdout, stderr}) {
        if (const int descriptor = ::_fileno(stream); descriptor >= 0)
            ::_setmode(descriptor, _O_BINARY);
    }
    // With no buffer a console gets a byte at a time, which tears characters apart.
    for (auto* stream : {stdout, stderr})
        std::setvbuf(stream, nullptr, _IOFBF, 1 << 16);
    exchangeConsoleMode(STD_ERROR_HANDLE, ENABLE_VIRTUAL_TERMINAL_PROCESSING, true);
    static const UINT shellsCodePage = ::GetConsoleOutputCP();
    if (::SetConsoleOutputCP(CP_UTF8))
        std::atexit([] { ::SetConsoleOutputCP(shellsCodePage); });
}

SignalWatcher::SignalWatcher()
{
    const std::scoped_lock guard(watcherMutex);
    consoleWatcher = this;
    ::SetConsoleCtrlHandler(forwardConsoleEvent, TRUE);
}

SignalWatcher::~SignalWatcher()
{
    stopWatching();
}

void SignalWatcher::stopWatching()
{
    const std::scoped_lock guard(watcherMutex);
    consoleWatcher = nullptr;
}

void SignalWatcher::watchSuspension() {}

void SignalWatcher::watchQuitAndUserSignals() {}

bool SignalWatcher::isSuspension(int /*number*/)
{
    return false;
}

void suspendThisProcess() {}

HiddenTyping::HiddenTyping()
    : m_wasShown(exchangeConsoleMode(STD_INPUT_HANDLE, ENABLE_ECHO_INPUT, false))
{
}

HiddenTyping::~HiddenTyping()
{
    exchangeConsoleMode(STD_INPUT_HANDLE, ENABLE_ECHO_INPUT, m_wasShown);
}

// A console cannot tell when a whole line is there.
void readTypedLine(QObject& context, const std::function<void(const QByteArray&)>& take)
{
    std::thread([receiver = QPointer(&context), take] {
        QString line;
        std::array<wchar_t, 256> part{};
        DWORD length = 0;
        while (!line.contains(u'\n')) {
            // Ctrl-C ends the read with nothing, and is reported by the SignalWatcher.
            if (!::ReadConsoleW(::GetStdHandle(STD_INPUT_HANDLE), part.data(), DWORD{part.size()}, &length, nullptr))
                break;
            if (length == 0)
                return;
            line += QString::fromWCharArray(part.data(), length);
        }
        QMetaObject::invokeMethod(
            QCoreApplication::instance(),
            [receiver, take, typed = line.section(u'\r', 0, 0)] {
                if (receiver)
                    take(typed.toUtf8());
            },
            Qt::QueuedConnection);
    }).detach();
}

bool isTerminal(int descriptor)
{
    // _isatty() says so of NUL too.
    DWORD mode = 0;
    return ::GetConsoleMode(handleOf(descriptor), &mode) != 0;
}

qsizetype terminalWidth(const QString& text)
{
    qsizetype width = 0;
    for (const auto character : text.toUcs4()) {
        const auto script = QChar::script(character);
        const bool isWide = script == QChar::Script_Han || script == QChar::Script_Hangul
                         || (character >= 0x3000 && character <= 0x30FF) || (character >= 0xFF01 && character <= 0xFF60)
                         || (character >= 0x1F300 && character <= 0x1FAFF);
        if (QChar::category(character) != QChar::Mark_NonSpacing)
            width += isWide ? 2 : 1;
    }
    return width;
}

} // namespace lockscope::platform
