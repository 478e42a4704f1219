-- Takes a contender off the list of those inside a critical section.
--
-- KEYS[1]  the witness key
-- ARGV[1]  the visitor
-- returns  {how many came in during its stay, how many microseconds ago the first did, who that was}, or nothing
local witness, visitor = KEYS[1], ARGV[1]
local stay = redis.call('HGET', witness, visitor)
if not stay then
    return false
end
redis.call('HDEL', witness, visitor)
local _, entries, first_at, first = struct.unpack(STAY, stay)
return entries > 0 and { entries, microseconds() - first_at, first }
