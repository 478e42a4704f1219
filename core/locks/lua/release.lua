-- Frees a reentrant, spin or fenced lock. Its owner's field is its only one, so the key goes with it.
--
-- KEYS     the lock
-- ARGV     the owner; the channel, which is empty for a spin lock
-- returns  DONE, {DONE, waiting clients} or NOT_HELD
local function transition(k, a)
    local lock, owner, channel = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2]
    if redis.call('HDEL', lock, owner) == 0 then
        return NOT_HELD
    end
    return channel == '' and DONE or announce(channel, '0')
end
