-- Gives a key at least this lease. PEXPIRE's own GT needs Redis 7, and passes over a key that is new.
-- It always writes, since a full server allows PEXPIRE, and lets a script that has written go on.
local function lengthen(key, lease)
    redis.call('PEXPIRE', key, math.max(redis.call('PTTL', key), tonumber(lease)))
end
