-- What a witness key holds for each visitor who is inside: when it came, how many came in during its stay, and when
-- and who the first of those was.
local STAY = '<ddds'
