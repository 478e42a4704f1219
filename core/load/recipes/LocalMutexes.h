#pragma once

#include "lockscope/load/recipes/Recipe.h"

#include <unordered_map>

namespace lockscope::load::engine {

/// A mutex for each name, which only the threads of one client know of. As with Java's, newcomers may barge.
class LocalMutexes : public Recipe {
public:
    explicit LocalMutexes(Scheduler& scheduler);

    Task<Result<bool>> tryLock(const Errand* errand) override;
    Task<> awaitChance(Slot slot, TimePoint deadline, std::stop_token stop) override;
    Task<Result<Unlocking>> unlock(const Errand* errand) override;

private:
    struct Mutex {
        bool isHeld = false;
        std::list<AsyncEvent> waiters;
    };

    Scheduler& m_scheduler;
    /// Only those that are held or waited for.
    std::unordered_map<Slot, Mutex> m_mutexes;
};

} // namespace lockscope::load::engine
