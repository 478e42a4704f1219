add_executable(lockscope main.cpp)
target_link_libraries(lockscope PRIVATE lockscope::common lockscope::ui_shell)
lockscope_use_precompiled(lockscope cli)
