-- Joins the readers of a lock that is free, is being read, or is being written by the same owner.
--
-- KEYS     the lock
-- ARGV     the owner; the lease; what the markers' names start with
-- returns  DONE or busy
local function transition(k, a)
    local lock, owner, lease, prefix = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3]
    local ttl = redis.call('PTTL', lock)
    local mode = ttl == ABSENT and 'read' or redis.call('HGET', lock, 'mode')
    if mode ~= 'read' and redis.call('HEXISTS', lock, owner .. ':write') == 0 then
        return ttl
    end
    -- A node that is handing the slot over refuses a script any key that it lacks, until the lock itself has moved.
    local refusal = redis.pcall('SET', marker(prefix, owner, '1'), '1', 'PX', lease).err
    if refusal then
        error({ err = string.find(refusal, 'non local key') and 'TRYAGAIN ' .. refusal or refusal })
    end
    redis.call('HSET', lock, 'mode', mode, owner, '1')
    if ttl < tonumber(lease) then
        redis.call('PEXPIRE', lock, lease)
    end
    return DONE
end
