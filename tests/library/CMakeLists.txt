lockscope_tests(library lockscope::core)
target_compile_definitions(test_library PRIVATE
    CMAKE_PROGRAM="${CMAKE_COMMAND}"
    BUILD_DIR="${PROJECT_BINARY_DIR}"
    MANUAL="${PROJECT_SOURCE_DIR}/docs/library.md"
    # An archive that was built with sanitizers links only with them.
    COMPILE_FLAGS="$<$<CONFIG:Debug>:${CMAKE_CXX_FLAGS_DEBUG}>")
