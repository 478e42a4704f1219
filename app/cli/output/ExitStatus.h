#pragma once

#include "common/Arguments.h"

namespace lockscope::cli {

/// Any other value from 0 to 255 is passed on as it is.
enum class ExitStatus {
    Done = 0,
    No = 1, ///< The answer is no.
    WrongUsage = app::wrongUsageStatus,
    ServerTrouble = 3,
};

/// An error is printed by the caller, and its code decides the exit status.
using Ending = Result<ExitStatus>;

[[nodiscard]] ExitStatus statusFor(ErrorCode code);

/// As a shell gives it.
[[nodiscard]] ExitStatus statusAfterSignal(int number);

} // namespace lockscope::cli
