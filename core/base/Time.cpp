#include "lockscope/base/Time.h"

#include "lockscope/base/platform/Platform.h"

namespace lockscope {

Duration timeSuspended()
{
    return detail::virtualReading == nullptr ? platform::timeSuspended() : detail::virtualReading->suspended;
}

Milliseconds wallClock()
{
    const auto* reading = detail::virtualReading;
    if (reading == nullptr)
        return std::chrono::floor<Milliseconds>(std::chrono::system_clock::now().time_since_epoch());
    constexpr std::chrono::years virtualStart(55);
    return std::chrono::floor<Milliseconds>(virtualStart + reading->now.time_since_epoch() + reading->suspended);
}

} // namespace lockscope
