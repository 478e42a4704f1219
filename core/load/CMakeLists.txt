lockscope_library(load RECURSE PUBLIC lockscope::analysis lockscope::locks PRIVATE lockscope::sandbox lockscope::toml)

set(folder ${PROJECT_SOURCE_DIR}/resources/scenarios)
file(GLOB_RECURSE scenarios CONFIGURE_DEPENDS ${folder}/*.toml)
qt_add_resources(lockscope_load scenarios PREFIX /scenarios BASE ${folder} FILES ${scenarios})

lockscope_lua(lockscope_load deleteIfOwn delete_if_own)
lockscope_lua(lockscope_load traceSample trace_sample)
lockscope_lua(lockscope_load shardJoin microseconds shard_entry shard_join)
lockscope_lua(lockscope_load shardLeave shard_entry shard_leave)
lockscope_lua(lockscope_load crossShardEnter microseconds holder_record cross_shard_enter)
lockscope_lua(lockscope_load crossShardLeave microseconds holder_record cross_shard_leave)
