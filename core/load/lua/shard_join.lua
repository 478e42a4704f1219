-- Adds or refreshes a shard's entry, and sets the start once every shard has one. Shards call it again and again.
--
-- KEYS[1]  the registry
-- ARGV     the shard's index; the number of shards; its token; its fingerprint; in milliseconds: the time from the last
--          arrival to the start, how long a silent shard keeps its entry, and the registry's expiry once it has a start
-- returns  {'started', the start in epoch ms, microseconds until then}, {'waiting', shards present},
--          {'id-in-use'}, {'index-in-use'} or {'mismatch', the index of a shard that differs}
local registry, index, count, token, fingerprint = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4]
local lead, patience, expiry = tonumber(ARGV[5]), ARGV[6], ARGV[7]
local now = microseconds()

---@param heard_at number
---@return boolean
local function is_alive(heard_at)
    return now - heard_at < patience * 1000
end

local start = tonumber(redis.call('HGET', registry, START))
local own_entry = redis.call('HGET', registry, index) or struct.pack(ENTRY, 0, '', '')
local own_heard_at, own_token = struct.unpack(ENTRY, own_entry)
if own_token ~= token and (start or is_alive(own_heard_at)) then
    return { start and 'id-in-use' or 'index-in-use' }
end

if not start then
    redis.call('HSET', registry, index, struct.pack(ENTRY, now, token, fingerprint))
    redis.call('PEXPIRE', registry, patience)
    local entries, taken = redis.call('HGETALL', registry), 0
    for at = 1, #entries, 2 do
        local heard_at, _, other = struct.unpack(ENTRY, entries[at + 1])
        if not is_alive(heard_at) then
            redis.call('HDEL', registry, entries[at])
        elseif other ~= fingerprint then
            return { 'mismatch', tonumber(entries[at]) }
        else
            taken = taken + 1
        end
    end
    if taken < count then
        return { 'waiting', taken }
    end
    start = math.floor(now / 1000) + lead
    redis.call('HSET', registry, START, string.format('%.0f', start))
    redis.call('PEXPIRE', registry, expiry)
end
return { 'started', start, start * 1000 - now }
