#include "cli/output/ExitStatus.h"

namespace lockscope::cli {

ExitStatus statusFor(ErrorCode code)
{
    switch (code) {
    case ErrorCode::WrongType:
    case ErrorCode::NotOwner:
    case ErrorCode::LeaseLost:
    case ErrorCode::Cancelled:
        return ExitStatus::No;
    case ErrorCode::InvalidInput:
    case ErrorCode::ReadOnlyClient:
    case ErrorCode::Storage:
        return ExitStatus::WrongUsage;
    case ErrorCode::Unreachable:
    case ErrorCode::OutcomeUnknown:
    case ErrorCode::Authentication:
    case ErrorCode::Denied:
    case ErrorCode::NoScript:
    case ErrorCode::Refused:
    case ErrorCode::Process:
        return ExitStatus::ServerTrouble;
    }
    Q_UNREACHABLE();
}

ExitStatus statusAfterSignal(int number)
{
    constexpr int firstSignalStatus = 128;
    return static_cast<ExitStatus>(firstSignalStatus + number);
}

} // namespace lockscope::cli
