-- Takes a free read/write lock for writing.
--
-- KEYS     the lock
-- ARGV     the writer's field; the lease
-- returns  DONE or busy
local function transition(k, a)
    local lock, field, lease = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2]
    local busy = time_left(lock, field)
    if busy then
        return busy
    end
    redis.call('HSET', lock, 'mode', 'write', field, '1')
    redis.call('PEXPIRE', lock, lease)
    return DONE
end
