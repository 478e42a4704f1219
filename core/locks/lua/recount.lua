-- Re-enters an exclusive lock, or leaves one of several holds.
--
-- KEYS     the lock; to draw a token, its counter
-- ARGV     the owner; the count that it wants; the lease; the counter's expiry or 0
-- returns  DONE, {DONE, token} or NOT_HELD
local function transition(k, a, key_count)
    local lock, owner, count, lease = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3]
    if redis.call('HEXISTS', lock, owner) == 0 then
        return NOT_HELD
    end
    local result = key_count == 1 and DONE or { DONE, draw_token(KEYS[k + 2], ARGV[a + 4]) }
    occupy(lock, owner, count, lease)
    return result
end
