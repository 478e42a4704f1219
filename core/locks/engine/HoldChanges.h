#pragma once

#include "lockscope/locks/engine/Hold.h"

/// What an owner does with a lock that it holds.
namespace lockscope::engine {

/// Through `lock`, whose kind says whether it draws a token. The hold must be idle. Yields nothing if the owner
/// unlocked it meanwhile.
[[nodiscard]] Task<Attempt> reenter(ClientContext& context, std::shared_ptr<const SingleLock> lock,
                                    std::shared_ptr<Hold> hold, Request request);

/// Removes one entry at once, and then tells the server.
[[nodiscard]] Task<Result<>> leave(ClientContext& context, std::shared_ptr<Hold> hold, qint64 request);

/// Replaces the lease of an entry whose caller does not have the lock yet.
[[nodiscard]] Task<Result<>> replaceLease(std::shared_ptr<const SingleLock> lock, Request request);

/// Raises a fenced lock's counter to at least `token`, provided that the owner still holds it.
[[nodiscard]] Task<Result<>> raiseToken(std::shared_ptr<const SingleLock> lock, Owner owner, qint64 token);

} // namespace lockscope::engine
