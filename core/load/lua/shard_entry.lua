-- A run's registry is a hash with an entry for each shard, under its index: when the shard was last heard from, the
-- token of its process, and the fingerprint of its scenario. Once all have joined, it also has the start time.
local ENTRY = '<dss'
local START = 'start'
