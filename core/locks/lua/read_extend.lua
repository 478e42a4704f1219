-- As extend.lua, for one reader and nobody else.
--
-- KEYS     the lock
-- ARGV     the reader; the count that it wants, or 0 for no change; the lease; what the markers' names start with
-- returns  DONE or NOT_HELD
local function transition(k, a)
    local lock, reader, lease, prefix = KEYS[k + 1], ARGV[a + 1], ARGV[a + 3], ARGV[a + 4]
    local held = tonumber(redis.call('HGET', lock, reader))
    if not held then
        return NOT_HELD
    end
    local count = ARGV[a + 2] == '0' and held or tonumber(ARGV[a + 2])
    lengthen(lock, lease)
    for hold = 1, count do
        if not lengthen_marker(lock, marker(prefix, reader, hold), lease) and hold == 1 then
            error(SPLIT)
        end
    end
    drop_markers(prefix, reader, count + 1, held)
    if count ~= held then
        redis.call('HSET', lock, reader, count)
    end
    return DONE
end
