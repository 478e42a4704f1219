lockscope_library(inspect RECURSE PUBLIC lockscope::locks PRIVATE Qt6::Sql)
lockscope_lua(lockscope_inspect forceRelease ../../locks/lua/publish ../../locks/lua/queue ../../locks/lua/readers release)
