-- Passes an exclusive or write lock to a waiter of the same client. It is never free, so nothing is published.
--
-- KEYS     the lock; if the heir wants it fenced, its token counter
-- ARGV     the holder; the heir; the heir's lease; the counter's expiry or 0
-- returns  DONE, {DONE, token} or NOT_HELD
local function transition(k, a, key_count)
    local lock, holder, heir, lease = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3]
    if redis.call('HEXISTS', lock, holder) == 0 then
        return NOT_HELD
    end
    local result = key_count == 1 and DONE or { DONE, draw_token(KEYS[k + 2], ARGV[a + 4]) }
    occupy(lock, heir, '1', lease)
    redis.call('HDEL', lock, holder)
    return result
end
