-- How many clients wait on a channel. A user who may not ask is taken to have one rival besides itself.
local function waiting_clients(channel)
    local plain = redis.pcall('PUBSUB', 'NUMSUB', channel)[2] or 2
    return BOTH_WAYS and math.max(plain, redis.pcall('PUBSUB', 'SHARDNUMSUB', channel)[2] or 2) or plain
end

-- Publishes a release, and answers DONE or {DONE, how many clients wait for it}.
local function announce(channel, message)
    -- PUBLISH also counts those who only watch by pattern, and nobody should stand back for them.
    return publish(channel, message) == 0 and DONE or { DONE, waiting_clients(channel) }
end
