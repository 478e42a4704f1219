-- Reads a lock for a trace, whether it is a recipe's string or Redisson's hash. It writes nothing.
--
-- KEYS     the lock
-- returns  the server's time, as seconds and microseconds; the owner, or ''; the hold count; the lock's PTTL
local lock = KEYS[1]
local kind, owner, count = redis.call('TYPE', lock).ok, '', '0'
if kind == 'string' then
    owner, count = redis.call('GET', lock), '1'
elseif kind == 'hash' then
    local fields = redis.call('HGETALL', lock)
    owner, count = fields[#fields - 1], fields[#fields]
end
local time = redis.call('TIME')
return { time[1], time[2], owner, count, redis.call('PTTL', lock) }
