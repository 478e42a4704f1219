-- Ends one owner's hold, if the lock is still as it was seen, and wakes the waiters. A fair lock's live waiters and a
-- fencing token stay.
--
-- KEYS[1]  the lock
-- KEYS[2]  its fair queue; left out, with KEYS[3], if that is in another slot
-- KEYS[3]  the deadlines of that queue
-- ARGV[1]  '1' to publish both ways
-- ARGV[2]  its channel
-- ARGV[3]  what the channel of a fair waiter starts with
-- ARGV[4]  what the marker of a read hold starts with
-- ARGV[5]  '1' for a read/write lock
-- ARGV[6]  the most fields, and the most holds, that a lock can have
-- ARGV[7]  the deadline that it must have, in epoch ms, or '' for any
-- ARGV[8…] for each hold to end: its field; the count that it must have, or '' for any; and its mode
-- returns  the outcome's name, the hash as it was, its PTTL, its deadline if one was demanded, and 1 if it is now free
local lock, queue, deadlines = KEYS[1], KEYS[2], KEYS[3]
local channel, fair_prefix, marker_prefix = ARGV[2], ARGV[3], ARGV[4]
local is_read_write, limit, wanted_deadline = ARGV[5] == '1', tonumber(ARGV[6]), tonumber(ARGV[7])
local FIRST_HOLD = 8

local key_type = redis.call('TYPE', lock).ok
if key_type == 'none' then
    return {'not-held'}
end
if key_type ~= 'hash' or redis.call('HLEN', lock) > limit then
    return {'not-a-lock'}
end

local contents = redis.call('HGETALL', lock)
local values, holds = {}, 0
for index = 1, #contents, 2 do
    values[contents[index]] = contents[index + 1]
    holds = holds + math.abs(tonumber(contents[index + 1]) or 0)
end
if (not values.mode and #contents > 2) or (is_read_write and holds > limit) then
    return {'not-a-lock'}
end

local ttl = redis.call('PTTL', lock)
local deadline = wanted_deadline and redis.call('PEXPIRETIME', lock) or 0
for index = FIRST_HOLD, #ARGV, 3 do
    local count, wanted_count = values[ARGV[index]], ARGV[index + 1]
    if not count or (wanted_count ~= '' and count ~= wanted_count) or (values.mode ~= nil) ~= is_read_write then
        return {'holder-changed', contents, ttl}
    end
end
if wanted_deadline and deadline ~= wanted_deadline then
    return {'deadline-moved', contents, ttl, deadline}
end

-- Scripts do not roll back, so publishing comes first: a user who may not publish then changes nothing. No waiter can
-- act before the script ends. '1' wakes every thread of a client, and '0' one.
publish(channel, is_read_write and '1' or '0')

local is_free = false
for index = FIRST_HOLD, #ARGV, 3 do
    local field, mode = ARGV[index], ARGV[index + 2]
    if mode == 'read' then
        drop_read_holds(lock, marker_prefix, field, tonumber(redis.call('HGET', lock, field)), 0)
        is_free = settle_readers(lock, marker_prefix)
    elseif mode == 'write' then
        is_free = remove_writer(lock, field)
    else
        if queue and redis.call('EXISTS', queue) == 1 then
            wake_head(queue, deadlines, fair_prefix)
        end
        is_free = redis.call('DEL', lock) == 1
    end
end
return {'released', contents, ttl, deadline, is_free and 1 or 0}
