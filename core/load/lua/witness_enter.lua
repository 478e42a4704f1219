-- Lists a contender as inside a critical section. If a rival is inside, that one gets a note of it.
--
-- KEYS[1]  the witness key (hash: a stay for each visitor)
-- ARGV     the visitor, which starts with 'shared' or 'exclusive'; 1 to leave no note; the key's expiry
-- returns  nothing
local witness, visitor, is_counted, expiry = KEYS[1], ARGV[1], ARGV[2] == '1', ARGV[3]
local now = microseconds()

---@param who string
---@return boolean
local function shares(who)
    return string.sub(who, 1, 6) == 'shared'
end

-- The one who came last, since one that has been inside for long may belong to a shard that is dead.
local rival, rival_stay, rival_since = nil, nil, -1
local inside = is_counted and {} or redis.call('HGETALL', witness)
for index = 1, #inside, 2 do
    local other, stay = inside[index], inside[index + 1]
    if other ~= visitor and not (shares(other) and shares(visitor)) then
        local since = struct.unpack(STAY, stay)
        if since > rival_since then
            rival, rival_stay, rival_since = other, stay, since
        end
    end
end

if rival then
    local _, entries, first_at, first = struct.unpack(STAY, rival_stay)
    if entries == 0 then
        first_at, first = now, visitor
    end
    redis.call('HSET', witness, rival, struct.pack(STAY, rival_since, entries + 1, first_at, first))
end
redis.call('HSET', witness, visitor, struct.pack(STAY, now, 0, 0, ''))
redis.call('PEXPIRE', witness, expiry)
