-- Takes a contender off the list of those inside a critical section.
--
-- KEYS[1]  the cross-shard key
-- ARGV[1]  the holder
-- returns  {how many entered during its hold, how many microseconds ago the first did, who that was}, or nothing
local holders, holder = KEYS[1], ARGV[1]
local record = redis.call('HGET', holders, holder)
if not record then
    return false
end
redis.call('HDEL', holders, holder)
local _, entries, first_at, first = struct.unpack(RECORD, record)
return entries > 0 and { entries, microseconds() - first_at, first }
