-- Removes a shard's entry, and hands in the names that it used. The last shard gets them all, and deletes both keys.
--
-- KEYS     the registry; the names that were used (list: an item for each shard that has left)
-- ARGV     the shard's index; its token; its names, or ''; the list's expiry
-- returns  the other shards' names if the run had started and this was its last shard, or else nothing
local registry, used = KEYS[1], KEYS[2]
local index, token, names, expiry = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local entry = redis.call('HGET', registry, index)
if not entry or select(2, struct.unpack(ENTRY, entry)) ~= token then
    return false
end
redis.call('HDEL', registry, index)
if redis.call('HLEN', registry) == 1 and redis.call('HDEL', registry, START) == 1 then
    local all = redis.call('LRANGE', used, 0, -1)
    redis.call('DEL', used)
    return all
end
if names ~= '' then
    redis.call('RPUSH', used, names)
    redis.call('PEXPIRE', used, expiry)
end
return false
