lockscope_library(inspect RECURSE PUBLIC lockscope::connections lockscope::locks PRIVATE Qt6::Sql lockscope::toml)

set(shared ../../locks/lua)
lockscope_lua(lockscope_inspect releaseHash ${shared}/publish ${shared}/queue ${shared}/readers expiry_time is_gone
    wake_listeners release_hash)
lockscope_lua(lockscope_inspect releaseValue ${shared}/publish expiry_time is_gone signal release_value)
lockscope_lua(lockscope_inspect releaseWaiters ${shared}/publish ${shared}/queue signal wake_listeners release_waiters)
lockscope_lua(lockscope_inspect releaseCounter ${shared}/publish release_counter)

set(folder ${PROJECT_SOURCE_DIR}/resources)
qt_add_resources(lockscope_inspect lock_rules PREFIX / BASE ${folder} FILES ${folder}/lock-rules.toml)
