#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/async/Scope.h"
#include "lockscope/load/analysis/Finding.h"
#include "lockscope/load/clients/KeySpace.h"

namespace lockscope::load::engine {

/// One contender's business with one lock.
struct Errand {
    ContenderId who;
    Slot slot;
    /// A recipe awaits this in each gap between its commands, where a fault may strike.
    std::function<Task<>(Step)> pass;
};

/// A lock as people write it by hand, with its flaws. Each client has one, for all of its threads and names.
class Recipe {
public:
    /// What the checker saw of a release.
    struct Unlocking {
        bool wasStillHeld = true;
        /// Whose lock it deleted, if not its own. A stranger's is in no scenario.
        std::optional<ContenderId> robbed;
    };

    Recipe() = default;
    virtual ~Recipe() = default;
    Q_DISABLE_COPY_MOVE(Recipe)

    /// Tries once.
    [[nodiscard]] virtual Task<Result<bool>> tryLock(const Errand* errand) = 0;
    /// Ends when it is time to try again.
    [[nodiscard]] virtual Task<> awaitChance(Slot slot, TimePoint deadline, std::stop_token stop) = 0;
    [[nodiscard]] virtual Task<Result<Unlocking>> unlock(const Errand* errand) = 0;
};

} // namespace lockscope::load::engine
