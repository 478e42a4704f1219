-- Sets a holder's count and the lock's lease. Counts are set, never added to, so a transition may safely run twice.
local function occupy(lock, field, count, lease)
    redis.call('HSET', lock, field, count)
    redis.call('PEXPIRE', lock, lease)
end

-- Nothing if `field` may take the lock, or else how long it has left. A key of another type is an error.
local function time_left(lock, field)
    local ttl = redis.call('PTTL', lock)
    if ttl ~= ABSENT and redis.call('HEXISTS', lock, field) == 0 then
        return ttl
    end
end

local function expire_companion(key, expiry)
    if expiry ~= '0' then
        redis.call('PEXPIRE', key, expiry)
    end
end

-- Call it before any other write: a counter that is not a number must not leave the lock taken.
local function draw_token(counter, expiry)
    local token = redis.call('INCR', counter)
    expire_companion(counter, expiry)
    return token
end
