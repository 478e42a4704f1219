-- The holders of a read/write lock. Each read hold has a marker key that carries its lease. The markers of other
-- readers cannot be known in advance, so they are not in KEYS; they share the lock's slot.

local function marker(prefix, reader, hold)
    return prefix .. reader .. ':rwlock_timeout:' .. hold
end

-- Calls visit(key) for the marker of each read hold.
local function each_marker(lock, prefix, visit)
    local fields = redis.call('HGETALL', lock)
    for index = 1, #fields, 2 do
        for hold = 1, tonumber(fields[index + 1]) or 0 do
            visit(marker(prefix, fields[index], hold))
        end
    end
end

local function longest_read_hold(lock, prefix)
    local longest = 0
    each_marker(lock, prefix, function(key)
        longest = math.max(longest, redis.call('PTTL', key))
    end)
    return longest
end

-- Takes a reader down from `held` holds to `count`. Call settle_readers() after it.
local function drop_read_holds(lock, prefix, reader, held, count)
    for hold = count + 1, held do
        redis.call('DEL', marker(prefix, reader, hold))
    end
    if count > 0 then
        redis.call('HSET', lock, reader, count)
    else
        redis.call('HDEL', lock, reader)
    end
end

-- In read mode a lock lasts as long as the longest hold that is left. Returns whether that removed the lock.
local function settle_readers(lock, prefix)
    if redis.call('HGET', lock, 'mode') == 'write' then
        return false
    end
    local longest = longest_read_hold(lock, prefix)
    if longest > 0 then
        redis.call('PEXPIRE', lock, longest)
        return false
    end
    redis.call('DEL', lock)
    return true
end

-- Removes a writer's field. What it also holds for reading stays. Returns whether that removed the lock.
local function remove_writer(lock, field)
    redis.call('HDEL', lock, field)
    if redis.call('HLEN', lock) > 1 then
        redis.call('HSET', lock, 'mode', 'read')
        return false
    end
    redis.call('DEL', lock)
    return true
end
