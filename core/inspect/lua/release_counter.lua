-- Wakes the waiters of a semaphore or a count-down latch, if its count is still as it was seen. It can first give a
-- semaphore one permit back.
--
-- KEYS[1]  the counter
-- ARGV[1]  '1' to publish both ways
-- ARGV[2]  its channel
-- ARGV[3]  the count that it must have, or '' if it must have no key
-- ARGV[4]  '1' to give a permit back
-- returns  as release_hash.lua, without the contents
local counter, channel, wanted, permits = KEYS[1], ARGV[2], ARGV[3], tonumber(ARGV[4])

local key_type = redis.call('TYPE', counter).ok
if key_type ~= 'string' and key_type ~= 'none' then
    return {'not-a-lock', false}
end
if redis.call('GETRANGE', counter, 0, 20) ~= wanted then
    return {'holder-changed', false}
end
-- Scripts do not roll back, so publishing comes first: a user who may not publish then changes nothing. Both kinds
-- announce their count.
publish(channel, math.max((tonumber(wanted) or 0) + permits, 0))
if permits == 1 then
    redis.call('INCR', counter)
end
return {'released', false}
