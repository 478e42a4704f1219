-- Gives a key at least this lease. PEXPIRE's own GT needs Redis 7, and passes over a key that is new.
local function lengthen(key, lease)
    if redis.call('PTTL', key) < tonumber(lease) then
        redis.call('PEXPIRE', key, lease)
    end
end
