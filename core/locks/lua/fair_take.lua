-- Takes a fair lock when it is the owner's turn, and otherwise queues it.
--
-- KEYS     the lock; its queue; its deadlines
-- ARGV     the owner; the lease; how long it may hold up the queue if it dies, or 0 not to queue;
--          the queue's expiry or 0
-- returns  DONE or busy

-- Nothing is published when the head of the queue takes the lock or runs out of time, so those behind it look again.
local BEHIND_THE_HEAD = 100
-- Nor when it takes the lock with a short lease, or to a waiter whose place a failover has dropped. Looking once in
-- this long for each place costs little in any queue.
local FOR_EACH_PLACE = 1000

-- Redis stores a small sorted set as a list, in which moving every deadline takes quadratic time. A member that is too
-- long for that has it indexed for as long as the set exists.
local INDEXED_FROM = 16
local function have_indexed(deadlines)
    local long_member = string.rep(' ', 65)
    redis.call('ZADD', deadlines, '0', long_member)
    redis.call('ZREM', deadlines, long_member)
end

local function transition(k, a)
    local lock, queue, deadlines = KEYS[k + 1], KEYS[k + 2], KEYS[k + 3]
    local owner, lease, wait_timeout, expiry = ARGV[a + 1], ARGV[a + 2], ARGV[a + 3], ARGV[a + 4]
    local busy = time_left(lock, owner)
    local head = live_head(queue, deadlines)
    if not busy and (not head or head == owner) then
        if head then
            leave_queue(queue, deadlines, owner, wait_timeout)
        end
        occupy(lock, owner, lease)
        return DONE
    end

    local place = redis.call('ZRANK', deadlines, owner)
    if wait_timeout ~= '0' and not place then
        local last = redis.call('LINDEX', queue, -1)
        local turn = last and tonumber(redis.call('ZSCORE', deadlines, last)) or now_ms() + (busy or 0)
        redis.call('ZADD', deadlines, math.max(turn, now_ms()) + wait_timeout, owner)
        place = redis.call('RPUSH', queue, owner) - 1
        if place + 1 == INDEXED_FROM then
            have_indexed(deadlines)
        end
        expire_companion(queue, expiry)
        expire_companion(deadlines, expiry)
    end
    if not busy then
        return BEHIND_THE_HEAD
    end
    if head == owner then
        -- It must not be taken for dead while the lock is held.
        local overrun = now_ms() + busy - (redis.call('ZSCORE', deadlines, owner) or math.huge)
        if overrun > 0 then
            move_deadlines(deadlines, 0, overrun + wait_timeout)
        end
    end
    local limit = math.max(place or 0, 1) * FOR_EACH_PLACE
    return (busy < 0 or busy > limit) and limit or busy
end
