-- Removes a lock whoever holds it. Its token counter and its live waiters stay.
--
-- KEYS     the lock; if fair, its queue and its deadlines
-- ARGV     the mode that it must be in, which is empty but for a read/write lock; the channel, or what the channels
--          of a fair lock start with; what the markers' names start with
-- returns  DONE or NOT_HELD
local function transition(k, a, key_count)
    local lock, mode, channel, prefix = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3]
    if redis.call('HLEN', lock) == 0 or (redis.call('HGET', lock, 'mode') or '') ~= mode then
        return NOT_HELD
    end
    -- First, so that a user who may not publish leaves the lock as it is. Waiters cannot act before the script ends.
    if key_count > 1 then
        wake_head(KEYS[k + 2], KEYS[k + 3], channel)
    else
        publish(channel, mode == '' and '0' or '1')
    end
    if mode ~= '' then
        each_marker(lock, prefix, function(key)
            redis.pcall('DEL', key) -- As in drop_markers(): failing halfway would leave readers with no lease.
        end)
    end
    redis.call('DEL', lock)
    return DONE
end
