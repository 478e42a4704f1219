-- On a cluster, some Redisson versions listen on plain channels and some on sharded ones, and neither hears the other.
-- Every script's first argument says whether to use both.
local BOTH_WAYS = ARGV[1] == '1'

-- Returns how many heard it.
local function publish(channel, message)
    local heard = redis.call('PUBLISH', channel, message)
    return BOTH_WAYS and heard + redis.call('SPUBLISH', channel, message) or heard
end
