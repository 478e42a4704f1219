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

-- Returns nil if that cannot be told: while the slot is moving, a marker may be on the other node. Either node then
-- refuses a command that names both a key that it has and one that it lacks.
local function longest_read_hold(lock, prefix)
    local longest, is_split = 0, false
    each_marker(lock, prefix, function(key)
        local ttl = redis.pcall('PTTL', key)
        if type(ttl) == 'number' and ttl >= 0 then
            longest = math.max(longest, ttl, 1)
        elseif type(ttl) == 'table' or type(redis.pcall('EXISTS', lock, key)) == 'table' then
            is_split = true
        end
    end)
    return not is_split and longest or nil
end

-- One that is on the other node of a moving slot is left to expire.
local function drop_markers(prefix, reader, first, last)
    for hold = first, last do
        redis.pcall('DEL', marker(prefix, reader, hold))
    end
end

-- In read mode a lock lasts as long as the longest hold that is left.
local function settle_readers(lock, prefix, channel)
    local longest = redis.call('HGET', lock, 'mode') == 'read' and longest_read_hold(lock, prefix)
    if not longest then
        return
    end
    if longest == 0 or is_cut_short(lock, longest) then
        publish(channel, '0')
    end
    if longest == 0 then
        redis.call('DEL', lock)
    else
        redis.call('PEXPIRE', lock, longest)
    end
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
