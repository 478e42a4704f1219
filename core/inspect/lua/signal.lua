-- Wakes one waiter that blocks on a list. The element must not outlast the moment.
local function signal(list, call)
    if call('LLEN', list) == 0 then
        call('LPUSH', list, 1)
        call('PEXPIRE', list, 1000)
    end
end

-- For a list that the lock may not have at all: nothing is written unless some client is blocked, and a refusal is
-- no failure.
local function signal_if_awaited(list)
    local clients = list ~= '' and redis.pcall('INFO', 'clients')
    if clients and (type(clients) ~= 'string' or not string.find(clients, '\nblocked_clients:0\r')) then
        signal(list, redis.pcall)
    end
end
