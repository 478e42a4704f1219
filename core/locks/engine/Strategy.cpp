#include "lockscope/locks/engine/Strategy.h"

#include "lockscope/locks/engine/ClientHandle.h"

namespace lockscope::engine {

Task<Result<>> Strategy::releaseWithoutContext(ClientHandle& client, Owner owner, const Lease* lease) const
{
    client.post([self = shared_from_this(), owner, copy = lease != nullptr ? std::optional(*lease) : std::nullopt] {
        std::ignore = self->release(owner, copy ? &*copy : nullptr);
    });
    return finished<Result<>>(fail(client.unavailable()));
}

} // namespace lockscope::engine
