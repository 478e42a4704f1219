-- The queue of a fair lock: a list of owners in order of arrival, and a sorted set of their deadlines in epoch ms.

local function now_ms()
    local time = redis.call('TIME')
    return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Drops waiters from the front while their deadline has passed, and returns the first that remains, or false.
local function live_head(queue, deadlines)
    while true do
        local head = redis.call('LINDEX', queue, 0)
        local deadline = head and redis.call('ZSCORE', deadlines, head)
        if not deadline or tonumber(deadline) > now_ms() then
            return head
        end
        redis.call('LPOP', queue)
        redis.call('ZREM', deadlines, head)
    end
end

local function move_deadlines(deadlines, from_rank, change)
    local moved = redis.call('ZRANGE', deadlines, from_rank, -1, 'WITHSCORES')
    for index = 1, #moved, 2 do
        moved[index], moved[index + 1] = string.format('%d', moved[index + 1] + change), moved[index]
    end
    -- Lua passes only so many arguments at once.
    for first = 1, #moved, 2000 do
        redis.call('ZADD', deadlines, unpack(moved, first, math.min(first + 1999, #moved)))
    end
end

-- Takes a waiter out. Each deadline behind it included its wait timeout, so those move up by that much.
local function leave_queue(queue, deadlines, waiter, wait_timeout)
    redis.call('LREM', queue, 1, waiter)
    local rank = redis.call('ZRANK', deadlines, waiter)
    if rank then
        redis.call('ZREM', deadlines, waiter)
        move_deadlines(deadlines, rank, -wait_timeout)
    end
end

local function wake_head(queue, deadlines, channel_prefix)
    local head = live_head(queue, deadlines)
    if head then
        publish(channel_prefix .. head, '0')
    end
end
