#pragma once

#include "lockscope/base/Time.h"

#include <ctime>
#include <vector>

class QProcess;

/// What the code in this folder needs of Linux or macOS. A forked child may call all but killWhenWeEnd().
namespace lockscope::platform {

[[nodiscard]] Duration readClock(clockid_t clock);

/// For the type of a new socket, where it can be made close-on-exec in one step.
extern const int closeOnExecFlag;
/// For waitpid().
extern const int everyChildFlag;
/// It has an entry for each descriptor that is open.
extern const char* const descriptorFolder;

/// For a forked child: has the kernel kill it when `parent` ends, if the kernel can.
void dieWith(int parent);
/// Sees to it where the kernel cannot.
void killWhenWeEnd(QProcess& process);
/// The short name, by which `pkill` matches.
void nameThisProcess(const char* name);

struct ProcessEntry {
    int id = 0;
    int parent = 0;
    int group = 0;
    int session = 0;
};

/// False if /proc is needed, and is missing or is that of another PID namespace, whose numbers would name others.
[[nodiscard]] bool canListProcesses();
/// Makes this process the parent of every orphan below it, if the kernel can, so that a double fork stays in the job.
void adoptOrphans();
/// What is left of the job that `command` began in a session of its own. An entry may stand for its whole group.
[[nodiscard]] std::vector<ProcessEntry> processesOfJob(int command);
/// Whether some of that job may be left though this process has no child.
[[nodiscard]] bool hasOrphans(int command);

/// What a supervisor waits on. SIGCHLD must be blocked.
class JobEvents {
public:
    /// If it fails, errno says why.
    [[nodiscard]] bool open();
    /// Or until a child ends or `socket` can be read, or sooner. `moment` is as sinceBoot().
    void waitUntil(Duration moment, int socket) const;
    [[nodiscard]] const std::vector<int>& descriptors() const { return m_descriptors; }

private:
    std::vector<int> m_descriptors;
};

} // namespace lockscope::platform
