-- Takes a reader out, and frees the lock if no other is left.
--
-- KEYS     the lock
-- ARGV     the reader; the channel; what the markers' names start with
-- returns  DONE or NOT_HELD

-- Settling reads every reader's lease, so neighbours in a batch that have the same lock share one.
local unsettled

local function transition(k, a)
    local lock, reader, channel, prefix = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3]
    local held = tonumber(redis.call('HGET', lock, reader))
    if held then
        redis.call('HDEL', lock, reader)
        drop_markers(prefix, reader, 1, held)
        unsettled = lock
    end
    if unsettled == lock and KEYS[k + 2] ~= lock then
        unsettled = nil
        settle_readers(lock, prefix, channel)
    end
    return held and DONE or NOT_HELD
end
