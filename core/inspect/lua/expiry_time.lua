-- When a key expires, in epoch ms. If the server does not tell, nil and the reply with which to refuse the release.
local function expiry_time(key)
    local time = redis.pcall('PEXPIRETIME', key)
    if type(time) == 'number' then
        return time
    end
    return nil, redis.error_reply('ERR checking a deadline takes PEXPIRETIME, which needs Redis 7 and the right to '
        .. 'run it. Nothing was changed. Release without --if-expires-at.')
end
