-- The record of one holder in a cross-shard key: when it entered, how many rivals entered during its hold, and when
-- the first of those entered and who that was.
local RECORD = '<ddds'
