-- What a transition answers, unless it says otherwise. Any number from -1 up means "busy", and is how many
-- milliseconds to wait at most; -1 is without end.
local DONE, NOT_HELD = -2, -3
-- What PTTL answers for a key that does not exist.
local ABSENT = -2
