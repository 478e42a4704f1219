-- Takes a reentrant, spin or fenced lock.
--
-- KEYS     the lock; if fenced, its token counter
-- ARGV     the owner; the lease; if fenced, the counter's expiry or 0
-- returns  DONE, {DONE, token} or busy
local function transition(k, a, key_count)
    local lock, owner, lease = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2]
    local busy = time_left(lock, owner)
    if busy then
        return busy
    end
    local result = key_count == 1 and DONE or { DONE, draw_token(KEYS[k + 2], ARGV[a + 3]) }
    occupy(lock, owner, lease)
    return result
end
