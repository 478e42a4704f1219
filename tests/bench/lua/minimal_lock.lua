-- The least that a lock in Redisson's format asks of a server: one call takes it, and the next releases it.
--
-- KEYS[1]  the lock
-- ARGV[1]  its owner
-- ARGV[2]  its channel
local lock, owner, channel = KEYS[1], ARGV[1], ARGV[2]

if redis.call('EXISTS', lock) == 0 then
    redis.call('HINCRBY', lock, owner, '1')
    return redis.call('PEXPIRE', lock, '30000')
end
redis.call('DEL', lock)
return redis.call('PUBLISH', channel, '0')
