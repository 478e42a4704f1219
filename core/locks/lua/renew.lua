-- Renews an exclusive lock, and never brings back one that is gone.
--
-- KEYS     the lock
-- ARGV     the owner; the lease
-- returns  DONE or NOT_HELD
local function transition(k, a)
    local lock, owner, lease = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2]
    if redis.call('HEXISTS', lock, owner) == 0 then
        return NOT_HELD
    end
    redis.call('PEXPIRE', lock, lease)
    return DONE
end
