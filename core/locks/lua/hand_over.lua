-- Passes an exclusive or write lock to a waiter of the same client, if its release would leave it free.
--
-- KEYS     the lock; if the successor wants it fenced, its token counter
-- ARGV     the holder; the successor; the successor's lease; the channel; if fenced, the counter's expiry or 0
-- returns  DONE, {DONE, token}, or NOT_HELD with nothing changed
local function transition(k, a, key_count)
    local lock, holder, successor, lease, channel = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3], ARGV[a + 4]
    if not holds_alone(lock, holder) then
        return NOT_HELD
    end
    if is_cut_short(lock, lease) then
        publish(channel, '0')
    end
    local result = key_count == 1 and DONE or { DONE, draw_token(KEYS[k + 2], ARGV[a + 5]) }
    occupy(lock, successor, lease)
    redis.call('HDEL', lock, holder)
    return result
end
