-- Renews one reader's holds, and nobody else's.
--
-- KEYS     the lock
-- ARGV     the owner; the lease; what the markers' names start with
-- returns  DONE or NOT_HELD
local function transition(k, a)
    local lock, owner, lease, prefix = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3]
    local count = tonumber(redis.call('HGET', lock, owner))
    if not count then
        return NOT_HELD
    end
    for hold = 1, count do
        -- A hold's own lease may have ended while a later one kept the reader in.
        redis.call('SET', marker(prefix, owner, hold), '1', 'PX', lease, 'NX')
        lengthen(marker(prefix, owner, hold), lease)
    end
    lengthen(lock, lease)
    return DONE
end
