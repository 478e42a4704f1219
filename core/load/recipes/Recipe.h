#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/async/Scope.h"
#include "lockscope/load/scenario/Scenario.h"

#include <list>
#include <unordered_map>

namespace lockscope::load::engine {

/// One contender's request for one lock.
struct LockRequest {
    analysis::ContenderId who;
    analysis::LockId lockId;
    /// A recipe awaits this in each gap between its commands, where a fault may be injected.
    std::function<Task<>(IterationStep)> pass;
};

/// A lock as people write it by hand, with its flaws. Each client has one, for all of its threads and names.
class Recipe {
public:
    /// What the checker saw of a release.
    struct Unlocking {
        bool wasStillHeld = true;
        /// Whose lock it deleted, if not its own. A stranger's is in no scenario.
        std::optional<analysis::ContenderId> deletedOwner;
    };

    Recipe() = default;
    virtual ~Recipe() = default;
    Q_DISABLE_COPY_MOVE(Recipe)

    /// Tries once.
    [[nodiscard]] virtual Task<Result<bool>> tryLock(const LockRequest* request) = 0;
    /// Ends when it is time to try again.
    [[nodiscard]] virtual Task<> awaitChance(analysis::LockId lockId, TimePoint deadline, std::stop_token stop) = 0;
    [[nodiscard]] virtual Task<Result<Unlocking>> unlock(const LockRequest* request) = 0;
};

/// A mutex for each name, which only the threads of one client know of. As with Java's, newcomers may barge.
class LocalMutexes : public Recipe {
public:
    explicit LocalMutexes(Scheduler& scheduler);

    Task<Result<bool>> tryLock(const LockRequest* request) override;
    Task<> awaitChance(analysis::LockId lockId, TimePoint deadline, std::stop_token stop) override;
    Task<Result<Unlocking>> unlock(const LockRequest* request) override;

private:
    struct Mutex {
        bool isHeld = false;
        std::list<AsyncEvent> waiters;
    };

    Scheduler& m_scheduler;
    /// Only those that are held or waited for.
    std::unordered_map<analysis::LockId, Mutex> m_mutexes;
};

} // namespace lockscope::load::engine
