add_subdirectory(driver)

lockscope_tests(interop lockscope::driver lockscope::locks)
add_dependencies(test_interop lockscope-cli)
target_compile_definitions(test_interop PRIVATE LOCKSCOPE_CLI="$<TARGET_FILE:lockscope-cli>")
