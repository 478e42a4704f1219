#include "locks/FakeClocks.h"

#include <atomic>
#include <map>
#include <mutex>
#include <sys/timerfd.h>

namespace lockscope::testing {

using WallTime = std::chrono::system_clock::time_point;

int realClockGettime(clockid_t scheduler, timespec* time) __asm__("__real_clock_gettime");
int fakeClockGettime(clockid_t scheduler, timespec* time) __asm__("__wrap_clock_gettime");
int realTimerSettime(int timer, int flags, const itimerspec* setting,
                     itimerspec* old) __asm__("__real_timerfd_settime");
int fakeTimerSettime(int timer, int flags, const itimerspec* setting,
                     itimerspec* old) __asm__("__wrap_timerfd_settime");
WallTime realWallTime() __asm__("__real__ZNSt6chrono3_V212system_clock3nowEv");
WallTime fakeWallTime() __asm__("__wrap__ZNSt6chrono3_V212system_clock3nowEv");

namespace {

std::atomic<Duration> fakeSuspension;
std::atomic<Duration> wallClockError;
std::mutex timerSettingsMutex;
std::map<int, itimerspec> timerSettings;

timespec shifted(const timespec& time, Duration shift)
{
    // Zero would disarm a timer.
    const auto sum = std::max<Duration>(time.tv_sec * 1s + time.tv_nsec * 1ns + shift, 1ns);
    return {.tv_sec = sum / 1s, .tv_nsec = (sum % 1s) / 1ns};
}

int armOnRealClock(int timer, itimerspec setting, itimerspec* old)
{
    setting.it_value = shifted(setting.it_value, -fakeSuspension.load());
    return realTimerSettime(timer, TFD_TIMER_ABSTIME, &setting, old);
}

} // namespace

int fakeClockGettime(clockid_t scheduler, timespec* time)
{
    const int status = realClockGettime(scheduler, time);
    if (status == 0 && scheduler == CLOCK_BOOTTIME)
        *time = shifted(*time, fakeSuspension);
    return status;
}

// Every timer of lockscope is absolute, and on CLOCK_BOOTTIME.
int fakeTimerSettime(int timer, int /*flags*/, const itimerspec* setting, itimerspec* old)
{
    const std::scoped_lock guard(timerSettingsMutex);
    timerSettings[timer] = *setting;
    return armOnRealClock(timer, *setting, old);
}

WallTime fakeWallTime()
{
    return realWallTime() + wallClockError.load();
}

void suspendSystem(Duration length)
{
    const std::scoped_lock guard(timerSettingsMutex);
    fakeSuspension = fakeSuspension.load() + length;
    for (const auto& [timer, setting] : timerSettings)
        armOnRealClock(timer, setting, nullptr);
}

void setWallClockError(Duration error)
{
    wallClockError = error;
}

} // namespace lockscope::testing
