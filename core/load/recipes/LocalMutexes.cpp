#include "lockscope/load/recipes/LocalMutexes.h"

namespace lockscope::load::engine {

LocalMutexes::LocalMutexes(Scheduler& scheduler)
    : m_scheduler(scheduler)
{
}

Task<Result<bool>> LocalMutexes::tryLock(const Errand* errand)
{
    co_return !std::exchange(m_mutexes[errand->slot].isHeld, true);
}

Task<> LocalMutexes::awaitChance(Slot slot, TimePoint deadline, std::stop_token stop)
{
    auto& waiters = m_mutexes[slot].waiters;
    const auto place = waiters.emplace(waiters.end());
    co_await place->wait(m_scheduler, deadline, stop);
    waiters.erase(place);
}

Task<Result<Recipe::Unlocking>> LocalMutexes::unlock(const Errand* errand)
{
    auto& mutex = m_mutexes[errand->slot];
    mutex.isHeld = false;
    if (mutex.waiters.empty())
        m_mutexes.erase(errand->slot);
    else
        mutex.waiters.front().notify();
    co_return Unlocking();
}

} // namespace lockscope::load::engine
