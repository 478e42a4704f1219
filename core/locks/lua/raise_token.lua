-- Brings a RedLock member's counter up to the token of the whole, so that any later majority draws a higher one.
--
-- KEYS     the lock; its token counter
-- ARGV     the holder; the token; the counter's expiry or 0
-- returns  DONE or NOT_HELD
local function transition(k, a)
    local lock, counter, holder, token, expiry = KEYS[k + 1], KEYS[k + 2], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3]
    if redis.call('HEXISTS', lock, holder) == 0 then
        return NOT_HELD
    end
    if draw_token(counter, expiry) < tonumber(token) then
        redis.call('SET', counter, token)
        expire_companion(counter, expiry)
    end
    return DONE
end
