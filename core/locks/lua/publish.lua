-- On a cluster, some Redisson versions listen on plain channels and some on sharded ones, and neither hears the other.
-- Every script's first argument says whether to use both.
local BOTH_WAYS = ARGV[1] == '1'

-- Returns how many heard it.
local function publish(channel, message)
    if not BOTH_WAYS then
        return redis.call('PUBLISH', channel, message)
    end
    local heard = redis.pcall('PUBLISH', channel, message)
    if type(heard) == 'table' then
        -- Dragonfly's cluster has only sharded channels. Any other refusal is raised.
        heard = string.find(heard.err, 'not supported') and 0 or redis.call('PUBLISH', channel, message)
    end
    return heard + redis.call('SPUBLISH', channel, message)
end

-- Waiters sleep for the TTL that they saw, so whoever gives a lock a much shorter one must wake them.
local function is_cut_short(lock, lease)
    local ttl = redis.call('PTTL', lock)
    return ttl == -1 or ttl > lease + 100
end
