#pragma once

#include <chrono>

namespace lockscope {

using TimePoint = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;
using Milliseconds = std::chrono::milliseconds;
using namespace std::chrono_literals;

inline constexpr TimePoint never = TimePoint::max();

namespace detail {

/// What the clocks read on a thread that a VirtualTime drives.
struct VirtualReading {
    TimePoint now = TimePoint(24h);
    Duration suspended{};
};
inline constinit thread_local const VirtualReading* virtualReading = nullptr;

} // namespace detail

/// On Linux it stands still while the machine sleeps.
[[nodiscard]] inline TimePoint now()
{
    return detail::virtualReading == nullptr ? std::chrono::steady_clock::now() : detail::virtualReading->now;
}

/// How long it has stood still since this was first called.
[[nodiscard]] Duration timeSuspended();

/// Since 1970. It can jump, so it is only for comparing with other machines.
[[nodiscard]] Milliseconds wallClock();

/// The moment `span` from now, or `never` when that is further than the clock can count.
[[nodiscard]] inline TimePoint deadlineAfter(Milliseconds span)
{
    const auto start = now();
    return span >= std::chrono::floor<Milliseconds>(never - start) ? never : start + std::max(span, 0ms);
}

[[nodiscard]] constexpr double toSeconds(Duration duration)
{
    return std::chrono::duration<double>(duration).count();
}

[[nodiscard]] constexpr double toMilliseconds(Duration duration)
{
    return std::chrono::duration<double, std::milli>(duration).count();
}

[[nodiscard]] constexpr Duration fromSeconds(double seconds)
{
    return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

} // namespace lockscope
