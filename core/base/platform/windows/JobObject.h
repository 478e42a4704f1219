#pragma once

#include <QObject>

#include <qt_windows.h>

class QProcess;

namespace lockscope::platform {

/// Holds a process and all that it starts. They are killed when the last handle to it closes, as it does when we die.
class JobObject : public QObject {
    Q_OBJECT

public:
    /// It becomes a child of `process`, which joins it each time that it is started, before it has run.
    JobObject(QProcess& process, DWORD creationFlags);
    ~JobObject() override;

    [[nodiscard]] HANDLE handle() const { return m_handle; }
    [[nodiscard]] bool isEmpty() const;
    void killAll() const;
    /// Lets the processes outlive it.
    void letGo() const;

private:
    void setLimits(DWORD flags) const;

    HANDLE m_handle;
    const PROCESS_INFORMATION* m_started = nullptr;
};

/// The first argument of a process that is to be a SupervisedJob's supervisor.
inline constexpr const char* supervisorOption = "--job-supervisor";
/// The whole life of such a process. The arguments are the handles that it inherits.
[[noreturn]] void superviseJob(const char* job, const char* memory, const char* parent);

} // namespace lockscope::platform
