#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/Time.h"

#include <QObject>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

class QProcess;

/// Everything that Qt does not abstract. Each system has a folder, and unix/ has what Linux and macOS share.
namespace lockscope::platform {

/// The first thing that a program calls, with the arguments of main(). A library's user need not.
void startProgram(std::span<char*> arguments);

/// Replaces the command line that the process list shows, cut to the length of the original. It may overwrite the
/// strings of `argv`, so copy what is needed of them first.
void setProcessTitle(const std::vector<std::string>& words);

/// A single-shot timer that is as precise as the system allows. QTimer rounds each wait up to a whole millisecond,
/// which would stretch a 1 ms hold by half.
class PreciseTimer : public QObject {
    Q_OBJECT

public:
    PreciseTimer();
    ~PreciseTimer() override;

    /// `when` is now() plus timeSuspended(), so the timer counts on while the machine sleeps. Where the system's timers
    /// do not, it fires after a second at most, and has to be started again.
    void start(TimePoint when);

Q_SIGNALS:
    void timeout();

private:
    struct Source;
    std::unique_ptr<Source> m_source;
};

/// Turns requests to end, such as Ctrl-C, into a Qt signal for as long as it lives. Only one may exist at a time.
class SignalWatcher : public QObject {
    Q_OBJECT

public:
    /// Watches SIGINT, SIGTERM and SIGHUP, or a Windows console's events.
    SignalWatcher();
    ~SignalWatcher() override;

    /// Ctrl-Z then no longer suspends the process.
    void watchSuspension();
    void watchQuitAndUserSignals();
    /// All of them have their usual effect again.
    void stopWatching();

    [[nodiscard]] static bool isSuspension(int number);

Q_SIGNALS:
    void received(int number);
};

/// As Ctrl-Z would have.
void suspendThisProcess();

/// Has the process killed when ours ends, however it ends, and keeps the terminal's Ctrl-C from it. On Linux the end of
/// the *thread* that starts it is enough.
void tieToThisThread(QProcess& process);

/// Kills a process that is tied in that way, together with those that it has started.
void killWithItsGroup(const QProcess& process);

/// Ties a process that must be able to ask on our terminal. It ignores Ctrl-C and a hang-up, and so is still
/// there while we clean up.
void tieToThisThreadOnTerminal(QProcess& process);

/// Sets the program and its arguments so that the system's shell runs `command`.
void setShellCommand(QProcess& process, const QString& command);

/// Where programs are installed that the PATH of a desktop application lacks.
[[nodiscard]] QStringList extraProgramFolders();

/// How to get a Redis server on this system, in a sentence.
[[nodiscard]] QString howToGetAServer();

/// Keeps the terminal on standard input from showing what is typed, for as long as it lives.
class HiddenTyping {
public:
    HiddenTyping();
    ~HiddenTyping();
    Q_DISABLE_COPY_MOVE(HiddenTyping)

private:
    bool m_wasShown;
};

/// Hands over the next line that is typed on the terminal, unless `context` is gone by then. For the main thread.
void readTypedLine(QObject& context, const std::function<void(const QByteArray&)>& take);

/// Lifts the soft limit on open files, often 1,024, as far as it goes.
void raiseOpenFileLimit();

/// Writes what the socket takes at once, and yields how much that was, or nothing if it is broken. Qt's own write would
/// have the whole process ignore SIGPIPE.
[[nodiscard]] std::optional<qsizetype> sendWithoutSignal(qintptr socket, QByteArrayView bytes);

/// Yields a connected descriptor that does not block. The message of an error is the system's.
[[nodiscard]] Result<qintptr> connectToUnixSocket(const QString& path);

/// Runs `work` with no signal accepted, so that a thread which it starts never takes one from the program's own.
void withSignalsBlocked(const std::function<void()>& work);

/// Runs when the calling thread ends, after its `thread_local` objects are destroyed. A thread may have one.
void atThreadExit(std::function<void()> work);

/// Changes in the child of a fork().
[[nodiscard]] int forkCount();

/// The part of the machine's sleep that now() has not counted.
[[nodiscard]] Duration timeSuspended();
/// Since some moment that all processes share. It counts on while the machine sleeps.
[[nodiscard]] Duration sinceBoot();
[[nodiscard]] Duration threadCpuTime();
/// How long this thread has been ready to run while others had the processors. Only Linux says.
[[nodiscard]] Duration threadQueueTime();
/// Whether a window can be opened.
[[nodiscard]] bool hasDisplay();
[[nodiscard]] bool isTerminal(int descriptor);
/// In a terminal's cells, of which a Chinese character takes two.
[[nodiscard]] qsizetype terminalWidth(const QString& text);
/// The account that the process runs as, or its number if it has no name.
[[nodiscard]] QString userName();

} // namespace lockscope::platform
