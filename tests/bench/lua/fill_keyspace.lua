-- Writes a numbered run of an application's keys, or of locks as Redisson or redis-py leaves them.
--
-- ARGV[1]  'data', 'locks' or 'string-locks'
-- ARGV[2]  the first number
-- ARGV[3]  the last number
-- ARGV[4]  of data, one key in this many is a hash
local what, first, last, hash_every = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])
local LEASE_MS = 3000000

for number = first, last do
    if what == 'locks' then
        local owner = string.format('%08x-ceea-467f-a0e6-0c8b2f3d9a11:%d', number % 50, number % 200)
        redis.call('HSET', 'order:' .. number, owner, 1)
        redis.call('PEXPIRE', 'order:' .. number, LEASE_MS)
    elseif what == 'string-locks' then
        redis.call('SET', 'job:' .. number .. ':lock', string.sub(redis.sha1hex(number), 1, 32), 'PX', LEASE_MS)
    elseif number % hash_every == 0 then
        redis.call('HSET', 'user:profile:' .. number, 'name', 'Ada', 'city', 'London', 'visits', number)
    else
        redis.call('SET', 'cache:page:' .. number, 'a value of about thirty bytes')
    end
end
