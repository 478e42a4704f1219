-- Gives a MultiLock's member its real lease, in place of the one that outlasted the wait for the others. Only this can
-- shorten a holder's lease. It runs before the caller has the lock, which is given up if the reply does not come.
--
-- KEYS     the lock; if fair, its queue and its deadlines
-- ARGV     the holder; the lease; the channel, or what the channels of a fair lock start with
-- returns  DONE or NOT_HELD
local function transition(k, a, key_count)
    local lock, holder, lease, channel = KEYS[k + 1], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3]
    if redis.call('HEXISTS', lock, holder) == 0 then
        return NOT_HELD
    end
    if not holds_alone(lock, holder) then
        lengthen(lock, lease)
        return DONE
    end
    if is_cut_short(lock, lease) then
        if key_count > 1 then
            wake_head(KEYS[k + 2], KEYS[k + 3], channel)
        elseif waiting_clients(channel) > 0 then
            publish(channel, '0')
        end
    end
    redis.call('PEXPIRE', lock, lease)
    return DONE
end
