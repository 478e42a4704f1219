#pragma once

#include "lockscope/base/Scope.h"
#include "lockscope/locks/Lease.h"
#include "lockscope/locks/Owner.h"

namespace lockscope::engine {

/// What is behind a Lockable. It never changes. Its coroutines keep it alive, since the handle may be a temporary.
class Strategy : public std::enable_shared_from_this<Strategy> {
public:
    Strategy() = default;
    virtual ~Strategy() = default;
    Q_DISABLE_COPY_MOVE(Strategy)

    [[nodiscard]] virtual Task<Attempt> acquire(Owner owner, Terms terms) const = 0;
    /// With `only`, it leaves alone any hold that began after that lease ended.
    [[nodiscard]] virtual Task<Result<>> release(Owner owner, std::optional<Lease> only) const = 0;
    [[nodiscard]] virtual Task<Result<bool>> isHeld(Owner owner) const = 0;
};

[[nodiscard]] inline TimePoint deadlineOf(const Terms& terms)
{
    return terms.wait ? deadlineAfter(*terms.wait) : never;
}

[[nodiscard]] inline bool isSingleTry(const Terms& terms)
{
    return terms.wait && *terms.wait <= 0ms;
}

/// Rounded up, so that a wait for this long does not end before the deadline.
[[nodiscard]] inline Milliseconds timeUntil(TimePoint deadline)
{
    return std::max(std::chrono::ceil<Milliseconds>(deadline - now()), 0ms);
}

} // namespace lockscope::engine
