-- A run's roll is a hash. It has a seat for each shard, under its index: when the shard was last heard from, the token
-- of its process, and the fingerprint of its scenario. Once all have come, it also has the start.
local SEAT = '<dss'
local START = 'start'
