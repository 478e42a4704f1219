-- Takes a waiter out of a fair lock's queue, or else only wakes those who wait for a free lock. The holder stays, and
-- so do the other waiters' deadlines: how much of them was this waiter's patience is not stored.
--
-- KEYS[1]  the lock
-- KEYS[2]  its fair queue; left out, with KEYS[3], if that is in another slot
-- KEYS[3]  the deadlines of that queue
-- ARGV[1]  '1' to publish both ways
-- ARGV[2]  its channel
-- ARGV[3]  its channel as a read/write lock
-- ARGV[4]  what the channel of a fair waiter starts with
-- ARGV[5]  the waiter, or '' to wake only
-- ARGV[6]  the fair waiters that are not in the queue
-- ARGV[7]  a list that waiters may block on, or ''
-- returns  as release_hash.lua, without the contents
local lock, queue, deadlines = KEYS[1], KEYS[2], KEYS[3]
local channel, read_write_channel, fair_prefix, waiter = ARGV[2], ARGV[3], ARGV[4], ARGV[5]

local ttl = redis.call('PTTL', lock)
local is_free = ttl == -2
-- Scripts do not roll back, so publishing comes first: a user who may not publish then changes nothing.
if waiter == '' then
    if not is_free then
        return {'holder-changed', false, ttl}
    end
    publish(channel, '0')
    publish(read_write_channel, '1')
    wake_listeners(ARGV[6], fair_prefix)
    signal_if_awaited(ARGV[7])
    if queue then
        wake_head(queue, deadlines, fair_prefix)
    end
    return {'released', false, ttl}
end

-- Redis 5 has no LPOS.
local place = queue and redis.pcall('LPOS', queue, waiter)
if type(place) == 'table' then
    place = false
    for index, owner in ipairs(redis.call('LRANGE', queue, 0, -1)) do
        place = place or (owner == waiter and index - 1)
    end
end
if not place then
    return {'not-queued', false, ttl}
end
local successor = is_free and redis.call('LINDEX', queue, place == 0 and 1 or 0)
if successor then
    publish(fair_prefix .. successor, '0')
end
-- In this order, since a waiter that had lost only its deadline would block the queue for good.
redis.call('LREM', queue, 0, waiter)
redis.call('ZREM', deadlines, waiter)
-- The successor's own deadline may have passed.
if successor and live_head(queue, deadlines) ~= successor then
    wake_head(queue, deadlines, fair_prefix)
end
return {'released', false, ttl}
