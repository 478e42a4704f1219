-- Ends one owner's hold on a Redisson lock, if that is still as it was seen, and wakes the waiters. Other owners'
-- holds, a fair lock's live waiters and a fencing token stay.
--
-- KEYS[1]  the lock
-- KEYS[2]  its fair queue; left out, with KEYS[3], if that is in another slot
-- KEYS[3]  the deadlines of that queue
-- ARGV[1]  '1' to publish both ways
-- ARGV[2]  its channel
-- ARGV[3]  what the channel of a fair waiter starts with
-- ARGV[4]  what the marker of a read hold starts with
-- ARGV[5]  its layout: 'exclusive', 'read-write' or 'group'
-- ARGV[6]  the deadline that it must have, in epoch ms, or '' for any
-- ARGV[7]  the fair waiters that are not in the queue
-- ARGV[8…] for each hold to end: its field; the value that this must have, or '' for any; and its mode
-- returns  the outcome's name; the hash as it was, unless that is large; its PTTL; its deadline if one was demanded;
--          and 1 if it is now free
local lock, queue, deadlines = KEYS[1], KEYS[2], KEYS[3]
local channel, fair_prefix, marker_prefix = ARGV[2], ARGV[3], ARGV[4]
local layout, wanted_deadline = ARGV[5], tonumber(ARGV[6])
local FIRST_HOLD = 8
-- The most fields or markers to walk, which keeps the script to a millisecond or so.
local FEW = 500

local key_type = redis.call('TYPE', lock).ok
if key_type == 'none' then
    return {'not-held', {}}
end
if key_type ~= 'hash' then
    return {'not-a-lock', {}}
end
local size, has_mode = redis.call('HLEN', lock), redis.call('HGET', lock, 'mode') ~= false
if layout ~= 'group' and not has_mode and size > 1 then
    return {'not-a-lock', {}}
end

local contents = size <= FEW and redis.call('HGETALL', lock)
local ttl = redis.call('PTTL', lock)
local deadline, refusal = 0, nil
if wanted_deadline then
    deadline, refusal = expiry_time(lock)
end
if refusal then
    return refusal
end
local lets_others_in = layout ~= 'read-write' or size - 1 == (#ARGV - FIRST_HOLD + 1) / 3
for index = FIRST_HOLD, #ARGV, 3 do
    local value, wanted = redis.call('HGET', lock, ARGV[index]), ARGV[index + 1]
    if not value or (wanted ~= '' and value ~= wanted) or has_mode ~= (layout == 'read-write') then
        return {'holder-changed', contents, ttl}
    end
    lets_others_in = lets_others_in or ARGV[index + 2] == 'write'
end
if wanted_deadline and deadline ~= wanted_deadline then
    return {'deadline-moved', contents, ttl, deadline}
end

-- Unlike a reader's own release, this leaves the other readers even if their leases have lapsed.
local function remove_reader(field)
    local count = tonumber(redis.call('HGET', lock, field)) or 0
    redis.call('HDEL', lock, field)
    drop_markers(marker_prefix, field, math.max(count - FEW, 0) + 1, count)
    if redis.call('HLEN', lock) == 1 then
        redis.call('DEL', lock)
        return
    end
    if not contents or redis.call('HGET', lock, 'mode') ~= 'read' then
        return
    end

    local holds = 0
    for index = 2, #contents, 2 do
        holds = holds + math.abs(tonumber(contents[index]) or 0)
    end
    local longest = holds <= FEW and longest_read_hold(lock, marker_prefix) or 0
    if longest > 0 then
        redis.call('PEXPIRE', lock, longest)
    end
end

-- Scripts do not roll back, so publishing comes first: a user who may not publish then changes nothing. No waiter can
-- act before the script ends. '1' wakes every thread of a client, and '0' one.
if lets_others_in then
    publish(channel, layout == 'exclusive' and '0' or '1')
    wake_listeners(ARGV[7], fair_prefix)
end

for index = FIRST_HOLD, #ARGV, 3 do
    local field, mode = ARGV[index], ARGV[index + 2]
    if layout == 'group' then
        local stem = field .. ':' .. ARGV[index + 1]
        redis.call('HDEL', lock, field, stem .. ':expire_time', stem .. ':lock_count')
    elseif mode == 'read' then
        remove_reader(field)
    elseif mode == 'write' then
        remove_writer(lock, field)
    else
        if queue and redis.call('EXISTS', queue) == 1 then
            wake_head(queue, deadlines, fair_prefix)
        end
        redis.call('DEL', lock)
    end
end
return {'released', contents, ttl, deadline, is_gone(lock)}
