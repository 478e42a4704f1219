lockscope_tests(ui lockscope::ui_shell)

add_executable(bench_window bench/Main.cpp bench/Gauges.cpp bench/Parts.cpp bench/Program.cpp bench/Awkward.cpp
    bench/Recorded.cpp
    ../bench/features/Inputs.cpp WindowDriver.cpp)
target_link_libraries(bench_window PRIVATE lockscope::testing lockscope::ui_shell bench_proxy Qt6::Network)
target_compile_definitions(bench_window PRIVATE LOCKSCOPE_CLI="$<TARGET_FILE:lockscope-cli>")
add_dependencies(bench_window lockscope-cli)

add_executable(screenshots screenshots/Main.cpp WindowDriver.cpp)
target_link_libraries(screenshots PRIVATE lockscope::testing lockscope::ui_shell)

foreach(target test_ui bench_window)
    add_dependencies(${target} lockscope)
    target_compile_definitions(${target} PRIVATE LOCKSCOPE_WINDOW="$<TARGET_FILE:lockscope>")
endforeach()
