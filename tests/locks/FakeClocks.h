#pragma once

#include "lockscope/base/Time.h"

// The linker routes lockscope's own clock calls through FakeClocks.cpp. Qt and the servers keep the real clocks.
namespace lockscope::testing {

/// As after a system suspend: CLOCK_BOOTTIME and its timers have moved on, and CLOCK_MONOTONIC has not.
void suspendSystem(Duration length);

/// Sets the wall clock this far ahead of the servers'.
void setWallClockError(Duration error);

} // namespace lockscope::testing
