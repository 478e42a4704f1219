-- Lists a contender as inside a critical section. If a rival is inside, that one gets a note of it.
--
-- KEYS[1]  the cross-shard key (hash: a record for each holder)
-- ARGV     the holder, which starts with 'shared' or 'exclusive'; 1 to leave no note; the key's expiry
-- returns  nothing
local holders, holder, is_counted, expiry = KEYS[1], ARGV[1], ARGV[2] == '1', ARGV[3]
local now = microseconds()

---@param who string
---@return boolean
local function shares(who)
    return string.sub(who, 1, 6) == 'shared'
end

-- The one who came last, since one that has been inside for long may belong to a shard that is dead.
local rival, rival_record, rival_since = nil, nil, -1
local inside = is_counted and {} or redis.call('HGETALL', holders)
for index = 1, #inside, 2 do
    local other, record = inside[index], inside[index + 1]
    if other ~= holder and not (shares(other) and shares(holder)) then
        local since = struct.unpack(RECORD, record)
        if since > rival_since then
            rival, rival_record, rival_since = other, record, since
        end
    end
end

if rival then
    local _, entries, first_at, first = struct.unpack(RECORD, rival_record)
    if entries == 0 then
        first_at, first = now, holder
    end
    redis.call('HSET', holders, rival, struct.pack(RECORD, rival_since, entries + 1, first_at, first))
end
redis.call('HSET', holders, holder, struct.pack(RECORD, now, 0, 0, ''))
redis.call('PEXPIRE', holders, expiry)
