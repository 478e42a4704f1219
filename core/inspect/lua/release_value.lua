-- Ends a hold that is a string's value or a member of a set, if it is still there, and wakes the waiters as their
-- library does. A permit of a Redisson semaphore is such a member.
--
-- KEYS[1]  the lock, or the sorted set of permits
-- KEYS[2]  the semaphore's counter; or else the list that waiters block on, if there is one
-- ARGV[1]  '1' to publish both ways
-- ARGV[2]  its layout: 'string', 'set', 'sorted-set' or 'permits'
-- ARGV[3]  the value or member
-- ARGV[4]  a member that goes with it, or ''
-- ARGV[5]  the deadline that the lock must have, in epoch ms, or '' for any
-- ARGV[6]  a list that waiters may block on, or ''
-- ARGV[7]  how many of the channels it must be allowed to publish on
-- ARGV[8…] the channels to publish on, those first
-- returns  as release_hash.lua, without the contents
local lock, companion = KEYS[1], KEYS[2]
local layout, value, mark, wanted_deadline = ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5])
local possible_list, needed_channels = ARGV[6], tonumber(ARGV[7])
local FIRST_CHANNEL = 8
local TYPES = {string = 'string', set = 'set', ['sorted-set'] = 'zset', permits = 'zset'}

local function is_holder()
    if layout == 'string' then
        -- The length comes first, since the key may be anything by now.
        return redis.call('STRLEN', lock) == #value and redis.call('GET', lock) == value
    elseif layout == 'set' then
        return redis.call('SISMEMBER', lock, value) == 1
    end
    return redis.call('ZSCORE', lock, value) ~= false
end

local function read_deadline()
    if not wanted_deadline then
        return 0
    elseif layout == 'permits' then
        return tonumber(redis.call('ZRANGE', lock, -1, -1, 'WITHSCORES')[2]) or 0
    end
    return expiry_time(lock)
end

local key_type = redis.call('TYPE', lock).ok
if key_type == 'none' then
    return {'not-held', {}}
end
local free_permits = layout == 'permits' and tonumber(redis.call('GET', companion))
if key_type ~= TYPES[layout] or (layout == 'permits' and not free_permits) then
    return {'not-a-lock', {}}
end
local ttl = redis.call('PTTL', lock)
if not is_holder() then
    return {'holder-changed', {}, ttl}
end
local deadline, refusal = read_deadline()
if refusal then
    return refusal
end
if wanted_deadline and deadline ~= wanted_deadline then
    return {'deadline-moved', false, ttl, deadline}
end

-- Scripts do not roll back, so the waiters are told first. None of them can act before the script ends.
for index = FIRST_CHANNEL, #ARGV do
    if index >= FIRST_CHANNEL + needed_channels then
        redis.pcall('PUBLISH', ARGV[index], lock)
    else
        publish(ARGV[index], free_permits and free_permits + 1 or lock)
    end
end
if free_permits then
    -- No permit has an empty id. A user who may not remove one is refused here, before the count is raised.
    redis.call('ZREM', lock, '')
    redis.call('INCR', companion)
elseif companion then
    signal(companion, redis.call)
end
signal_if_awaited(possible_list)

if layout == 'string' then
    redis.call('DEL', lock)
else
    redis.call(layout == 'set' and 'SREM' or 'ZREM', lock, value, mark ~= '' and mark or value)
end
return {'released', false, ttl, deadline, is_gone(lock)}
