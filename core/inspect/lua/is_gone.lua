-- 1 if a key no longer exists, or else 0. A node that is handing a slot over refuses a script any key that it lacks,
-- even one that the script has just deleted, and that must not make a release that is done look as if it had failed.
local function is_gone(key)
    return redis.pcall('EXISTS', key) == 1 and 0 or 1
end
