# Not for CTest: the scripts in scripts/long run its classes.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(test_soak ${sources} ../cli/Cli.cpp ../cli/Saver.cpp)
target_link_libraries(test_soak PRIVATE lockscope::driver lockscope::locks)
target_compile_options(test_soak PRIVATE -O0)
target_compile_definitions(test_soak PRIVATE LOCKSCOPE_CLI="$<TARGET_FILE:lockscope-cli>")
add_dependencies(test_soak lockscope-cli)
