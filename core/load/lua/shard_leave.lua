-- Gives up a shard's seat. The last one to go removes the roll.
--
-- KEYS[1]  the roll
-- ARGV     the shard's index; its token
-- returns  1 if the run had started and this was its last shard, or else 0
local roll, index, token = KEYS[1], ARGV[1], ARGV[2]
local seat = redis.call('HGET', roll, index)
if not seat or select(2, struct.unpack(SEAT, seat)) ~= token then
    return 0
end
redis.call('HDEL', roll, index)
if redis.call('HLEN', roll) == 1 then
    return redis.call('HDEL', roll, START)
end
return 0
