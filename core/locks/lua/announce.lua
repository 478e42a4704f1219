-- Publishes a release, and answers DONE or {DONE, how many clients wait for it}.
local function announce(channel, message)
    if publish(channel, message) == 0 then
        return DONE
    end
    -- PUBLISH also counts those who only watch by pattern, and nobody should stand back for them.
    -- A user who may not ask is taken to have one rival besides itself.
    local waiting = redis.pcall('PUBSUB', 'NUMSUB', channel)[2] or 2
    return { DONE, BOTH_WAYS and math.max(waiting, redis.pcall('PUBSUB', 'SHARDNUMSUB', channel)[2] or 2) or waiting }
end
