-- Keeping one's own markers alive. The first carries a reader's whole lease, and goes only with its last entry.

local SPLIT = { err = 'TRYAGAIN The lock and the lease of its reader are on different nodes' }

-- Gives a marker at least this lease. Returns false if the slot is moving and the marker may be on the other node.
local function lengthen_marker(lock, key, lease)
    local ttl = redis.pcall('PTTL', key)
    if type(ttl) == 'table' or (ttl == ABSENT and type(redis.pcall('EXISTS', lock, key)) == 'table') then
        return false
    end
    redis.call('SET', key, '1', 'PX', math.max(ttl, tonumber(lease)))
    return true
end
