-- Re-enters a read lock, or leaves one hold or the last.
--
-- KEYS     the lock
-- ARGV     the owner; the count that it wants; a lease for that hold or 0; what the markers' names start with;
--          the channel
-- returns  DONE or NOT_HELD
local function transition(k, a)
    local lock, owner, count, lease = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3]
    local prefix, channel = ARGV[a + 4], ARGV[a + 5]
    if redis.call('HEXISTS', lock, owner) == 0 then
        return NOT_HELD
    end
    if lease ~= '0' then
        redis.call('SET', marker(prefix, owner, count), '1', 'PX', lease)
        lengthen(lock, lease)
    end
    if lower_reader(lock, prefix, owner, tonumber(count)) then
        publish(channel, '0')
    end
    return DONE
end
