-- Re-enters or renews a write lock, or leaves one of several holds. The writer's own read holds keep their leases.
--
-- KEYS     the lock
-- ARGV     the writer's field; the count that it wants; the lease; what the markers' names start with
-- returns  DONE or NOT_HELD
local function transition(k, a)
    local lock, field, count, lease, prefix = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3], ARGV[a + 4]
    if redis.call('HEXISTS', lock, field) == 0 then
        return NOT_HELD
    end
    occupy(lock, field, count, math.max(tonumber(lease), longest_read_hold(lock, prefix)))
    return DONE
end
