add_subdirectory(driver)

lockscope_tests(interop lockscope::driver lockscope::locks)
add_dependencies(test_interop lockscope-cli)
target_compile_definitions(test_interop PRIVATE LOCKSCOPE_CLI="$<TARGET_FILE:lockscope-cli>")

# It compares how often two processes win a race, which other tests would take the processors from.
set_tests_properties(interop.TestSharedCounter PROPERTIES RUN_SERIAL ON)
