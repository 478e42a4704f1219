add_subdirectory(driver)

lockscope_tests(interop lockscope::driver lockscope::locks)
