#include "lockscope/locks/engine/Policy.h"

namespace lockscope::engine {

namespace {

constexpr Milliseconds roundForEachMember = 1500ms;

Policy::Round planNativeRound(Scheduler& /*scheduler*/, qsizetype members, std::optional<Milliseconds> /*wait*/,
                              std::optional<Milliseconds> lease)
{
    return {.length = roundForEachMember * members, .leastLease = lease.value_or(0ms)};
}

// As Redisson's asynchronous call draws it.
Policy::Round planRedissonRound(Scheduler& scheduler, qsizetype members, std::optional<Milliseconds> wait,
                                std::optional<Milliseconds> lease)
{
    const Milliseconds base = roundForEachMember * members;
    auto length = wait.value_or(base);
    if (!wait && lease) {
        const auto drawn = *lease <= 2s ? 2s : scheduler.drawBetween(*lease <= base ? *lease / 2 : base, *lease);
        length = std::chrono::floor<Milliseconds>(drawn);
    }
    return {.length = length, .leastLease = 1s};
}

} // namespace

const Policy& Policy::of(Profile profile)
{
    static constexpr Pause forPollers{25us, 125us};
    static const Policy native{.joinsOperations = true,
                               .queuesWaiters = true,
                               .avoidsDeadlocks = true,
                               .retriesRenewals = true,
                               .planRound = planNativeRound,
                               .afterSpinRelease = forPollers};
    static const Policy redisson{.joinsOperations = false,
                                 .queuesWaiters = false,
                                 .avoidsDeadlocks = false,
                                 .retriesRenewals = false,
                                 .planRound = planRedissonRound,
                                 .afterRelease = {100us, 500us},
                                 .afterSpinRelease = forPollers};
    return profile == Profile::Native ? native : redisson;
}

} // namespace lockscope::engine
