-- Enters a new holder, and gives the lock its lease.
local function occupy(lock, field, lease)
    redis.call('HSET', lock, field, '1')
    redis.call('PEXPIRE', lock, lease)
end

-- Whether `field` holds the lock and nobody else does, not even its own owner as a reader.
local function holds_alone(lock, field)
    local fields = string.sub(field, -6) == ':write' and 2 or 1 -- A writer's lock also has the mode.
    return redis.call('HEXISTS', lock, field) == 1 and redis.call('HLEN', lock) == fields
end

-- Nothing if `field` may take the lock, or else how long it has left. A key of another type is an error.
-- Its own field is there only if its last lease has ended by the client's clock, and not quite by the server's.
local function time_left(lock, field)
    local ttl = redis.call('PTTL', lock)
    if ttl ~= ABSENT and not holds_alone(lock, field) then
        return ttl
    end
end

local function expire_companion(key, expiry)
    if expiry ~= '0' then
        redis.call('PEXPIRE', key, expiry)
    end
end

-- Call it before the lock is taken: a counter that is not a number must not leave it taken.
local function draw_token(counter, expiry)
    local token = redis.call('INCR', counter)
    expire_companion(counter, expiry)
    return token
end
