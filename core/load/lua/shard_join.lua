-- Takes or keeps a shard's seat, and sets the start once every seat is taken. Shards call it again and again.
--
-- KEYS[1]  the roll
-- ARGV     the shard's index; the number of shards; its token; its fingerprint; in milliseconds: the time from the last
--          arrival to the start, how long a silent shard keeps its seat, and the roll's expiry once it has a start
-- returns  {'started', the start in epoch ms, microseconds until then}, {'waiting', seats taken},
--          {'id-in-use'}, {'seat-taken'} or {'mismatch', the index of a shard that differs}
local roll, index, count, token, fingerprint = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4]
local lead, patience, expiry = tonumber(ARGV[5]), ARGV[6], ARGV[7]
local now = microseconds()

---@param heard_at number
---@return boolean
local function is_alive(heard_at)
    return now - heard_at < patience * 1000
end

local start = tonumber(redis.call('HGET', roll, START))
local own_heard_at, own_token = struct.unpack(SEAT, redis.call('HGET', roll, index) or struct.pack(SEAT, 0, '', ''))
if own_token ~= token and (start or is_alive(own_heard_at)) then
    return { start and 'id-in-use' or 'seat-taken' }
end

if not start then
    redis.call('HSET', roll, index, struct.pack(SEAT, now, token, fingerprint))
    redis.call('PEXPIRE', roll, patience)
    local seats, taken = redis.call('HGETALL', roll), 0
    for at = 1, #seats, 2 do
        local heard_at, _, other = struct.unpack(SEAT, seats[at + 1])
        if not is_alive(heard_at) then
            redis.call('HDEL', roll, seats[at])
        elseif other ~= fingerprint then
            return { 'mismatch', tonumber(seats[at]) }
        else
            taken = taken + 1
        end
    end
    if taken < count then
        return { 'waiting', taken }
    end
    start = math.floor(now / 1000) + lead
    redis.call('HSET', roll, START, string.format('%.0f', start))
    redis.call('PEXPIRE', roll, expiry)
end
return { 'started', start, start * 1000 - now }
