#pragma once

#include "lockscope/base/Time.h"

#include <QString>

#include <functional>

namespace lockscope::testing {

/// Prints a Markdown table of the event loop's longest stalls, a row for each phase.
///
/// A stall is the time between two ticks of a 1 ms timer. The server and the contenders run on the same processors, so
/// it is also given without the time for which the kernel kept the window's thread waiting for one. That second figure
/// is the window's own, and is held to the limit.
class StallTable {
public:
    explicit StallTable(Duration phaseLength);

    /// Runs the event loop for one phase, and calls `act` five times a second.
    void measure(const char* phase, const std::function<void(int step)>& act = [](int) {});
    /// The same until `isOver` says so.
    void measureUntil(const char* phase, const std::function<bool()>& isOver);
    /// From one act until its outcome is there.
    void measureOnce(const char* phase, const std::function<void()>& act, const std::function<bool()>& isDone);
    [[nodiscard]] bool conclude() const;

private:
    Duration m_phaseLength;
    Duration m_longestOwn{};
};

/// Of this process or the one with that id, in MB: `VmRSS` for now, or `VmHWM` for the most so far.
[[nodiscard]] double memoryUse(const QByteArray& field, const QString& process = "self");

/// Ends the program if it takes ten minutes.
void waitUntil(const char* what, const std::function<bool()>& condition);

void print(const QString& line);
/// Prints a figure against its limit, and yields whether it is within.
bool reportAgainstLimit(const char* what, double figure, double limit, const char* unit);

} // namespace lockscope::testing
