-- What Redis gives a script.
std = "lua51"
read_globals = { "redis", "KEYS", "ARGV", "cjson", "struct" }

-- A script is joined from shared parts, and need not use every helper in them.
ignore = { "211" }
