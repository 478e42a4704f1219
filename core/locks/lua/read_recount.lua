-- Re-enters a read lock, or leaves one hold or the last.
--
-- KEYS     the lock
-- ARGV     the owner; the count that it wants; a lease for that hold or 0; what the markers' names start with;
--          the channel
-- returns  DONE or NOT_HELD

-- Settling reads every reader's lease, so neighbours in a batch that have the same lock share one.
local unsettled

local function transition(k, a)
    local lock, owner, count, lease = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3]
    local prefix, channel = ARGV[a + 4], ARGV[a + 5]
    local held = tonumber(redis.call('HGET', lock, owner))
    if held then
        if lease ~= '0' then
            redis.call('SET', marker(prefix, owner, count), '1', 'PX', lease)
            lengthen(lock, lease)
        end
        drop_read_holds(lock, prefix, owner, held, tonumber(count))
        unsettled = lock
    end
    if unsettled == lock and KEYS[k + 2] ~= lock then
        unsettled = nil
        if settle_readers(lock, prefix) then
            publish(channel, '0')
        end
    end
    return held and DONE or NOT_HELD
end
