-- Ends a writer's hold, and wakes every waiter: after a downgrade, readers may join too.
--
-- KEYS     the lock
-- ARGV     the writer's field; the channel; what the markers' names start with
-- returns  DONE, {DONE, waiting clients} or NOT_HELD
local function transition(k, a)
    local lock, field, channel, prefix = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3]
    if redis.call('HEXISTS', lock, field) == 0 then
        return NOT_HELD
    end
    if not remove_writer(lock, field) then
        settle_readers(lock, prefix, channel)
    end
    return announce(channel, '1')
end
