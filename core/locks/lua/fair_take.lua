-- Takes a fair lock when it is the owner's turn, and otherwise queues it.
--
-- KEYS     the lock; its queue; its deadlines
-- ARGV     the owner; the lease; how long it may hold up the queue if it dies, or 0 not to queue; the queue's expiry or 0
-- returns  DONE or busy

-- Nothing is published when the head of the queue takes the lock or runs out of time, so those behind it look again.
local BEHIND_THE_HEAD = 100

local function transition(k, a)
    local lock, queue, deadlines = KEYS[k + 1], KEYS[k + 2], KEYS[k + 3]
    local owner, lease, patience, expiry = ARGV[a + 1], ARGV[a + 2], ARGV[a + 3], ARGV[a + 4]
    local busy = time_left(lock, owner)
    local head = live_head(queue, deadlines)
    if not busy and (not head or head == owner) then
        if head then
            leave_queue(queue, deadlines, owner, patience)
        end
        occupy(lock, owner, '1', lease)
        return DONE
    end

    if patience ~= '0' and not redis.call('ZSCORE', deadlines, owner) then
        local last = redis.call('LINDEX', queue, -1)
        local turn = last and tonumber(redis.call('ZSCORE', deadlines, last)) or now_ms() + (busy or 0)
        redis.call('ZADD', deadlines, math.max(turn, now_ms()) + patience, owner)
        redis.call('RPUSH', queue, owner)
        expire_companion(queue, expiry)
        expire_companion(deadlines, expiry)
    end
    return busy or BEHIND_THE_HEAD
end
