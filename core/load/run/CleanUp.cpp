#include "lockscope/load/run/CleanUp.h"

#include "lockscope/load/clients/CrossShardChecker.h"
#include "lockscope/load/recipes/RedisRecipe.h"
#include "lockscope/locks/Keys.h"

#include <set>

namespace lockscope::load::engine {

namespace {

constexpr size_t removalsAtOnce = 1000;
constexpr auto pauseBeforeRemovingAgain = 250ms;

/// Of the groups that have the name in their pool.
std::vector<LockKind> kindsAt(const RunContext& context, analysis::LockId lockId)
{
    std::vector<LockKind> kinds;
    for (size_t index = 0; index < context.scenario.groups.size(); ++index) {
        const auto& group = context.scenario.groups[index];
        for (size_t depth = 0; depth < group.depth(); ++depth) {
            const analysis::LockId rank = lockId - context.locks.keys.firstOf(index, depth);
            const auto kind = group.useAt(depth).kind();
            if (rank >= 0 && rank < group.poolSize(depth) && kind && std::ranges::count(kinds, *kind) == 0)
                kinds.push_back(*kind);
        }
    }
    return kinds;
}

/// Removes a lock of any of these kinds with all that belongs to it, and says whether it was held.
Task<Result<bool>> removeLock(LockClient* client, QByteArray name, std::vector<LockKind> kinds, bool hasWitness)
{
    auto& redis = client->redis();
    bool wasRead = false;
    // One key at a time, which a slot that is being moved does not refuse.
    std::vector<redis::FutureReply> companions;
    for (const auto kind : kinds) {
        if (kind == LockKind::Read) {
            // Only its own release can name the keys that carry its readers' leases.
            const auto lock = client->lock(name, kind);
            wasRead = (co_await lock.forceUnlock()).value_or(false);
        } else if (kind == LockKind::Fair) {
            companions.push_back(redis.send(redis::Command("DEL", keys::fairQueue(name))));
            companions.push_back(redis.send(redis::Command("DEL", keys::fairDeadlines(name))));
        } else if (kind == LockKind::Fenced) {
            companions.push_back(redis.send(redis::Command("DEL", keys::fencingToken(name))));
        }
    }
    if (hasWitness)
        companions.push_back(redis.send(redis::Command("DEL", CrossShardChecker::keyOf(name))));
    const redis::Command removal("DEL", name);
    const auto reply = co_await redis.send(removal);
    for (auto& companion : companions) {
        if (const auto removed = co_await companion; !removed)
            co_return fail(removed.error());
    }
    co_return reply.map([&](const redis::Reply& removed) { return wasRead || removed.integer > 0; });
}

Task<Result<bool>> answersYes(redis::FutureReply question)
{
    const auto reply = co_await question;
    co_return reply.map([](const redis::Reply& count) { return count.integer > 0; });
}

/// Removes a recipe's lock if its token starts with `idPrefix`, and says whether it did.
Task<Result<bool>> removeToken(LockClient* client, QByteArray name, QByteArray idPrefix)
{
    const redis::Command reading("GET", name);
    const auto token = co_await client->redis().send(reading);
    if (!token || !token->bytes.startsWith(idPrefix))
        co_return token.map([](const redis::Reply&) { return false; });
    co_return co_await answersYes(client->redis().sendFor(name, deleteIfOwn(name, token->bytes)));
}

/// Removes the holders of a lock whose ids start with `idPrefix`, and says whether there were any.
Task<Result<bool>> removeHolders(LockClient* client, QByteArray name, QByteArray idPrefix)
{
    const redis::Command listing("HKEYS", name);
    const auto fields = co_await client->redis().send(listing);
    if (!fields && fields.error().code == ErrorCode::WrongType)
        co_return co_await removeToken(client, name, idPrefix);
    if (!fields)
        co_return fail(fields.error());
    redis::Arguments own;
    for (const auto& field : fields->elements) {
        if (field.bytes.startsWith(idPrefix))
            own.add(field.bytes);
    }
    if (own.size() == 0)
        co_return false;
    const redis::Command removal("HDEL", name, own);
    co_return co_await answersYes(client->redis().send(removal));
}

Task<Result<bool>> removeLeftovers(LockClient& client, const RunContext& context, analysis::LockId lockId,
                                   Leftovers which)
{
    const auto name = context.locks.keys.nameOf(lockId);
    if (which == Leftovers::Nothing)
        return answersYes(client.redis().send(redis::Command("EXISTS", name)));
    return which == Leftovers::OwnHolds ? removeHolders(&client, name, context.idPrefix)
                                        : removeLock(&client, name, kindsAt(context, lockId), context.hasOtherShards);
}

} // namespace

Task<Result<std::vector<analysis::LockId>>> cleanUp(RunServers* servers, const RunContext* context, Leftovers which,
                                                    std::stop_token stop)
{
    const auto& locks = context->locks;
    std::set<analysis::LockId> held;
    for (analysis::LockId next = 0; next < locks.keys.size();) {
        const analysis::LockId first = next;
        std::optional<Error> error;
        std::vector<std::pair<analysis::LockId, Task<Result<bool>>>> removals;
        for (; next < locks.keys.size() && removals.size() < removalsAtOnce; ++next) {
            for (const auto& client : servers->clients()) {
                if (locks.used.contains(next))
                    removals.emplace_back(next, removeLeftovers(*client, *context, next, which));
            }
        }
        for (auto& removal : removals) {
            const auto wasHeld = co_await removal.second;
            if (!wasHeld)
                error = wasHeld.error();
            else if (*wasHeld)
                held.insert(removal.first);
        }
        if (!error)
            continue;
        if (stop.stop_requested() || !servers->mayRecover())
            co_return fail(*error);
        co_await sleepFor(servers->clients().front()->redis().scheduler(), pauseBeforeRemovingAgain, stop);
        next = first;
    }
    co_return std::vector(held.begin(), held.end());
}

} // namespace lockscope::load::engine
