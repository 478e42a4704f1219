-- Gives one permit back to a plain semaphore, if its count is still as it was seen, and wakes its waiters.
--
-- KEYS[1]  the semaphore
-- ARGV[1]  '1' to publish both ways
-- ARGV[2]  its channel
-- ARGV[3]  the free permits that it must have, or '' if it must have no key
-- returns  as release_hash.lua, without the contents
local semaphore, channel, wanted = KEYS[1], ARGV[2], ARGV[3]

local key_type = redis.call('TYPE', semaphore).ok
if key_type ~= 'string' and key_type ~= 'none' then
    return {'not-a-lock', false}
end
if redis.call('GETRANGE', semaphore, 0, 20) ~= wanted then
    return {'holder-changed', false}
end
-- Scripts do not roll back, so publishing comes first: a user who may not publish then changes nothing.
publish(channel, (tonumber(wanted) or 0) + 1)
redis.call('INCR', semaphore)
return {'released', false}
