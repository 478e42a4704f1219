add_subdirectory(parsers)

lockscope_tests(fuzz lockscope::parsers)

# Only the fuzz preset can link it. The others leave it out, but for the linter.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer/Fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE lockscope::parsers)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
