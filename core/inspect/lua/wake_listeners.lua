-- Wakes a fair lock's waiters that are not in its queue, given with spaces between them. They then queue again.
local function wake_listeners(owners, channel_prefix)
    for owner in string.gmatch(owners, '%S+') do
        publish(channel_prefix .. owner, '0')
    end
end
