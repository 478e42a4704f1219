-- The server's time since the epoch. A double holds it exactly, but only struct and '%.0f' keep all of its digits.
---@return number
local function microseconds()
    local time = redis.call('TIME')
    return time[1] * 1000000 + time[2]
end
