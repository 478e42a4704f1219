-- Runs the transition above once for each operation. Scripts do not roll back, so each has a result of its own.
--
-- KEYS     the keys of one operation after another, the same number for each
-- ARGV     whether to publish both ways; how many keys and how many arguments an operation has; the first and the last
--          moment at which the call may run, in epoch ms, or 0 for any; then the arguments of one after another
-- returns  a result or an error for each operation; or, if nothing ran since the call is out of time, the time
--
-- A transition is told where its keys and arguments start, and how many keys it has. Its header counts from there.
local key_count, argument_count = tonumber(ARGV[2]), tonumber(ARGV[3])
if ARGV[5] ~= '0' then
    local time = redis.call('TIME')
    local now = time[1] * 1000 + math.floor(time[2] / 1000)
    if now < tonumber(ARGV[4]) or now > tonumber(ARGV[5]) then
        return now
    end
end

local results = {}
for index = 0, #KEYS / key_count - 1 do
    local succeeded, result = pcall(transition, index * key_count, 5 + index * argument_count, key_count)
    if not succeeded then
        local message = type(result) == 'table' and result.err or result
        -- Redis 6 puts the script's line before the first word of a refusal.
        result = { err = string.match(message, '@user_script: ?%d+: %-(%u+ .*)') or message }
        -- No other operation has written, so the client can offer the whole call again, or elsewhere.
        if string.find(result.err, '^READONLY') or (#KEYS == key_count and string.find(result.err, '^TRYAGAIN')) then
            return result
        end
    end
    results[index + 1] = result
end

-- "Busy" and "not held" take no write, so a former primary would go on saying them from its stale copy.
local first = type(results[1]) == 'table' and results[1][1] or results[1]
if first ~= DONE then
    local probe = redis.pcall('HDEL', KEYS[1], '')
    if type(probe) == 'table' and string.find(probe.err, 'READONLY') then
        return { err = string.match(probe.err, 'READONLY.*') }
    end
end
return results
