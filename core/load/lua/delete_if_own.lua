-- Frees a hand-written lock for its owner. One script, because the lease could pass to another between GET and DEL.
--
-- KEYS     the lock: a string, which is its owner's token
-- ARGV     the caller's token
-- returns  1 if it was deleted, or else 0
local lock, caller = KEYS[1], ARGV[1]
if redis.call('GET', lock) ~= caller then
    return 0
end
return redis.call('DEL', lock)
