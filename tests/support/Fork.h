#pragma once

#include <QString>

#include <csignal>
#include <functional>
#include <sys/wait.h>
#include <unistd.h>

namespace lockscope::testing {

/// Runs `check` in a forked child. Yields `passed`, `failed`, `hung` or `crashed`.
[[nodiscard]] inline QString inForkedChild(const std::function<bool()>& check)
{
    const pid_t child = ::fork();
    if (child == 0) {
        ::alarm(15);
        ::_exit(check() ? 0 : 1);
    }
    int status = 0;
    while (::waitpid(child, &status, 0) < 0) {
        if (errno != EINTR)
            qFatal("No child could be forked");
    }
    if (WIFSIGNALED(status))
        return WTERMSIG(status) == SIGALRM ? "hung" : "crashed";
    return WEXITSTATUS(status) == 0 ? "passed" : "failed";
}

} // namespace lockscope::testing
