-- As set_lease.lua, for a reader.
--
-- KEYS     the lock
-- ARGV     the reader; the lease; the channel; what the markers' names start with
-- returns  DONE or NOT_HELD
local function transition(k, a)
    local lock, reader, lease, channel, prefix = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3], ARGV[a + 4]
    if redis.call('HEXISTS', lock, reader) == 0 then
        return NOT_HELD
    end
    lengthen(lock, lease)
    local key = marker(prefix, reader, 1)
    if not lengthen_marker(lock, key, lease) then
        error(SPLIT)
    end
    redis.call('PEXPIRE', key, lease)
    settle_readers(lock, prefix, channel)
    return DONE
end
