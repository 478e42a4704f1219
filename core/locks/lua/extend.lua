-- Renews or re-enters an exclusive or write lock, or leaves one of several entries. However late it runs, it shortens
-- nothing, and brings back no lock that is gone.
--
-- KEYS     the lock; to draw a token, its counter
-- ARGV     the holder; the count that it wants, or 0 for no change; the lease; if fenced, the counter's expiry or 0
-- returns  DONE, {DONE, token} or NOT_HELD
local function transition(k, a, key_count)
    local lock, holder, count, lease = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3]
    if redis.call('HEXISTS', lock, holder) == 0 then
        return NOT_HELD
    end
    lengthen(lock, lease)
    local result = key_count == 1 and DONE or { DONE, draw_token(KEYS[k + 2], ARGV[a + 4]) }
    if count ~= '0' then
        redis.call('HSET', lock, holder, count)
    end
    return result
end
