lockscope_tests(ui lockscope::ui_shell lockscope::lessons)
add_dependencies(test_ui lockscope)
target_compile_definitions(test_ui PRIVATE LOCKSCOPE_WINDOW="$<TARGET_FILE:lockscope>")

add_executable(bench_window bench/Main.cpp bench/Gauges.cpp bench/Parts.cpp WindowDriver.cpp)
target_link_libraries(bench_window PRIVATE lockscope::testing lockscope::ui_shell)
