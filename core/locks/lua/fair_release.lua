-- Frees a fair lock, or takes an owner that does not hold it out of the queue. If it is free then, wakes the head.
--
-- KEYS     the lock; its queue; its deadlines
-- ARGV     the owner; what the waiters' channels start with; the wait timeout that it queued with
-- returns  DONE or NOT_HELD
local function transition(k, a)
    local lock, queue, deadlines = KEYS[k + 1], KEYS[k + 2], KEYS[k + 3]
    local owner, channel_prefix, wait_timeout = ARGV[a + 1], ARGV[a + 2], ARGV[a + 3]
    local held = redis.call('HDEL', lock, owner) == 1
    -- A failover can bring back a hold whose owner has queued since.
    if not held or redis.call('ZSCORE', deadlines, owner) then
        leave_queue(queue, deadlines, owner, wait_timeout)
    end
    if held or redis.call('EXISTS', lock) == 0 then
        wake_head(queue, deadlines, channel_prefix)
    end
    return held and DONE or NOT_HELD
end
