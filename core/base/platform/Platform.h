#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/Time.h"

#include <QObject>
#include <QSocketNotifier>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

class QProcess;

/// Everything that Qt does not abstract. The implementation is Linux's.
namespace lockscope::platform {

/// A single-shot timer that is good to microseconds. QTimer rounds each wait up to a whole millisecond, which would
/// stretch a 1 ms hold by half.
class PreciseTimer : public QObject {
    Q_OBJECT

public:
    PreciseTimer();
    ~PreciseTimer() override;

    /// `when` is now() plus timeSuspended(), so the timer counts on while the machine sleeps.
    void start(TimePoint when);

Q_SIGNALS:
    void timeout();

private:
    int m_descriptor;
    QSocketNotifier m_notifier;
};

/// Turns process signals into a Qt signal for as long as it lives. Only one may exist at a time.
class SignalWatcher : public QObject {
    Q_OBJECT

public:
    /// Watches SIGINT, SIGTERM and SIGHUP.
    SignalWatcher();
    explicit SignalWatcher(const std::vector<int>& numbers);
    ~SignalWatcher() override;

    void watch(int number);

Q_SIGNALS:
    void received(int number);

private:
    std::vector<int> m_numbers;
    QSocketNotifier m_notifier;
};

/// Has the kernel kill the process when the *thread* that starts it ends, however it ends, and keeps the terminal's
/// Ctrl-C from it.
void tieToThisThread(QProcess& process);

/// Kills a process that is tied in that way, together with those that it has started.
void killWithItsGroup(const QProcess& process);

/// Ties a process that must be able to ask on our terminal. It ignores Ctrl-C and a hang-up, and so is still
/// there while we clean up.
void tieToThisThreadOnTerminal(QProcess& process);

/// Keeps the terminal on standard input from showing what is typed, for as long as it lives.
class HiddenTyping {
public:
    HiddenTyping();
    ~HiddenTyping();
    Q_DISABLE_COPY_MOVE(HiddenTyping)

private:
    bool m_wasShown;
};

/// Lifts the soft limit on open files, often 1,024, to the hard one.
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

[[nodiscard]] Duration timeSuspended();
[[nodiscard]] Duration threadCpuTime();
/// How long this thread has been ready to run while others had the processors.
[[nodiscard]] Duration threadQueueTime();
[[nodiscard]] bool isTerminal(int descriptor);
/// In a terminal's cells, of which a Chinese character takes two.
[[nodiscard]] qsizetype terminalWidth(const QString& text);
/// The account that the process runs as, or its number if it has no name.
[[nodiscard]] QString userName();

} // namespace lockscope::platform
