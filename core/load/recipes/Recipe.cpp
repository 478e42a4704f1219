#include "lockscope/load/recipes/Recipe.h"

namespace lockscope::load::engine {

LocalMutexes::LocalMutexes(Scheduler& scheduler)
    : m_scheduler(scheduler)
{
}

Task<Result<bool>> LocalMutexes::tryLock(const LockRequest* request)
{
    co_return !std::exchange(m_mutexes[request->lockId].isHeld, true);
}

Task<> LocalMutexes::awaitChance(analysis::LockId lockId, TimePoint deadline, std::stop_token stop)
{
    auto& waiters = m_mutexes[lockId].waiters;
    const auto place = waiters.emplace(waiters.end());
    co_await place->wait(m_scheduler, deadline, stop);
    waiters.erase(place);
}

Task<Result<Recipe::Unlocking>> LocalMutexes::unlock(const LockRequest* request)
{
    auto& mutex = m_mutexes[request->lockId];
    mutex.isHeld = false;
    if (mutex.waiters.empty())
        m_mutexes.erase(request->lockId);
    else
        mutex.waiters.front().notify();
    co_return Unlocking();
}

} // namespace lockscope::load::engine
