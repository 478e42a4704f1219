-- Gives up a shard's seat, and hands in the names that it used. The last one to go gets them all, and removes the roll.
--
-- KEYS     the roll; the names that were used (list: an item for each shard that has left)
-- ARGV     the shard's index; its token; its names, or ''; the list's expiry
-- returns  the other shards' names if the run had started and this was its last shard, or else nothing
local roll, used = KEYS[1], KEYS[2]
local index, token, names, expiry = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local seat = redis.call('HGET', roll, index)
if not seat or select(2, struct.unpack(SEAT, seat)) ~= token then
    return false
end
redis.call('HDEL', roll, index)
if redis.call('HLEN', roll) == 1 and redis.call('HDEL', roll, START) == 1 then
    local all = redis.call('LRANGE', used, 0, -1)
    redis.call('DEL', used)
    return all
end
if names ~= '' then
    redis.call('RPUSH', used, names)
    redis.call('PEXPIRE', used, expiry)
end
return false
