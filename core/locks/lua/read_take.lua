-- Joins the readers of a lock that is free, is being read, or is being written by the same owner.
--
-- KEYS     the lock
-- ARGV     the reader; the lease; what the markers' names start with; its owner's field as a writer, or empty
-- returns  DONE or busy
local function transition(k, a)
    local lock, reader, lease, prefix, writer = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3], ARGV[a + 4]
    local ttl = redis.call('PTTL', lock)
    local mode = ttl == ABSENT and 'read' or redis.call('HGET', lock, 'mode')
    if mode ~= 'read' and (writer == '' or redis.call('HEXISTS', lock, writer) == 0) then
        return ttl
    end
    -- A node that is handing the slot over refuses a script any key that it lacks, until the lock itself has moved.
    local refusal = redis.pcall('SET', marker(prefix, reader, '1'), '1', 'PX', lease).err
    if refusal then
        error({ err = string.find(refusal, 'non local key') and 'TRYAGAIN ' .. refusal or refusal })
    end
    redis.call('HSET', lock, 'mode', mode, reader, '1')
    if ttl < tonumber(lease) then
        redis.call('PEXPIRE', lock, lease)
    end
    return DONE
end
