-- Takes all of several locks or none: every one is checked before the first write.
--
-- KEYS     the locks, fenced ones first; then the token counters of those
-- ARGV     the owner; the lease; the number of locks; which to check first, from 0; the counters' expiry or 0
-- returns  DONE, {DONE, each token…} or {busy, which lock}
local function transition(k, a, key_count)
    local owner, lease, expiry = ARGV[a + 1], ARGV[a + 2], ARGV[a + 5]
    local count, first = tonumber(ARGV[a + 3]), tonumber(ARGV[a + 4])
    for step = 0, count - 1 do
        local index = (first + step) % count
        local busy = time_left(KEYS[k + 1 + index], owner)
        if busy then
            return { busy, index }
        end
    end
    local result = key_count == count and DONE or { DONE }
    for index = count + 1, key_count do
        result[#result + 1] = draw_token(KEYS[k + index], expiry)
    end
    for index = 1, count do
        occupy(KEYS[k + index], owner, lease)
    end
    return result
end
