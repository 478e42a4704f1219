-- Ends a writer's hold, and wakes every waiter: after a downgrade, readers may join too.
--
-- KEYS     the lock
-- ARGV     the writer's field; the channel
-- returns  DONE, {DONE, waiting clients} or NOT_HELD
local function transition(k, a)
    local lock, field, channel = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2]
    if redis.call('HEXISTS', lock, field) == 0 then
        return NOT_HELD
    end
    remove_writer(lock, field)
    return announce(channel, '1')
end
