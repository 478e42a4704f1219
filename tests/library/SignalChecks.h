#pragma once

namespace lockscope::testing::program {

/// Names the check that main() runs instead of the tests, and the server's URL for it.
inline constexpr const char* signalCheckVariable = "LOCKSCOPE_TEST_SIGNAL_CHECK";
inline constexpr const char* signalCheckUrlVariable = "LOCKSCOPE_TEST_SIGNAL_URL";

/// Prints what is wrong, and yields the exit status. It needs a process in which Qt has done nothing yet: Qt ignores
/// SIGPIPE only at its first write, and Qt Test installs handlers of its own.
[[nodiscard]] int runSignalCheck();

} // namespace lockscope::testing::program
