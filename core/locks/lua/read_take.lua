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
    -- While the slot moves, the other node may have this marker from an earlier hold, which would then replace ours.
    if not lengthen_marker(lock, marker(prefix, reader, '1'), lease) then
        error(SPLIT)
    end
    redis.call('HSET', lock, 'mode', mode, reader, '1')
    if ttl < tonumber(lease) then
        redis.call('PEXPIRE', lock, lease)
    end
    return DONE
end
