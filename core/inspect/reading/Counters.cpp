#include "lockscope/inspect/reading/Counters.h"

#include "lockscope/inspect/formats/Decoding.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

Task<Result<CounterWaiters>> countCounterWaiters(Channels& channels, QByteArray name)
{
    const QByteArrayList names{keys::semaphoreChannel(name), keys::latchChannel(name)};
    const auto counts = co_await channels.count(names);
    if (!counts && counts.error().code != ErrorCode::Denied)
        co_return fail(counts.error());
    CounterWaiters waiters;
    if (counts) {
        waiters.kind = counts->back() > counts->front() ? Kind::Latch : Kind::Semaphore;
        waiters.count = std::ranges::max(*counts);
    }
    co_return waiters;
}

Task<Result<LockState>> readCounter(KeyProbe& probe, QByteArray name, CounterWaiters waiters)
{
    const auto askedAt = now();
    const auto value = co_await probe.askIfAllowed(name, redis::Command("GETRANGE", name, 0, 20));
    if (!value)
        co_return fail(value.error());
    auto state = freeLock(name, askedAt);
    state.kind = waiters.kind;
    state.waitingClients = waiters.count;
    state.counter = decodeInteger(value->bytes);
    if (!state.counter && !value->bytes.isEmpty())
        co_return notALock(name);
    co_return state;
}

} // namespace lockscope::inspect
