lockscope_library(load RECURSE PUBLIC lockscope::locks PRIVATE lockscope::sandbox Boost::headers lockscope::toml)

set(folder ${PROJECT_SOURCE_DIR}/resources/scenarios)
file(GLOB_RECURSE scenarios CONFIGURE_DEPENDS ${folder}/*.toml)
qt_add_resources(lockscope_load scenarios PREFIX /scenarios BASE ${folder} FILES ${scenarios})

lockscope_lua(lockscope_load deleteIfOwn delete_if_own)
lockscope_lua(lockscope_load look look)
lockscope_lua(lockscope_load shardJoin microseconds seat shard_join)
lockscope_lua(lockscope_load shardLeave seat shard_leave)
lockscope_lua(lockscope_load witnessEnter microseconds stay witness_enter)
lockscope_lua(lockscope_load witnessLeave microseconds stay witness_leave)
