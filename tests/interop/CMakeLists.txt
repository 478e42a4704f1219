add_subdirectory(driver)

lockscope_tests(interop lockscope::driver lockscope::report lockscope::trace)
add_dependencies(test_interop lockscope-cli)
target_compile_definitions(test_interop PRIVATE LOCKSCOPE_CLI="$<TARGET_FILE:lockscope-cli>")

# One compares how often two processes win a race, and the others take a pause for a fault, so other tests must leave
# them the processors.
set_tests_properties(interop.TestSharedCounter interop.TestFleet interop.TestTracedFleet PROPERTIES RUN_SERIAL ON)
