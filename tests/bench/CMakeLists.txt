# The contenders are a program of their own, so that their memory and CPU time are the library's alone.
file(GLOB sources CONFIGURE_DEPENDS contenders/*.cpp contenders/*.h)
add_executable(bench_contenders ${sources})
target_include_directories(bench_contenders PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_contenders PRIVATE lockscope::locks)

add_library(bench_proxy STATIC proxy/DelayProxy.cpp proxy/DelayProxy.h)
target_include_directories(bench_proxy PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_proxy PUBLIC lockscope::base)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(bench ${sources})
target_link_libraries(bench PRIVATE lockscope::driver bench_proxy Qt6::Network)
add_dependencies(bench bench_contenders)
lockscope_lua(bench minimalLock minimal_lock)

file(GLOB sources CONFIGURE_DEPENDS fidelity/*.cpp fidelity/*.h)
add_executable(bench_fidelity ${sources})
target_link_libraries(bench_fidelity PRIVATE lockscope::driver lockscope::load bench_proxy)
add_dependencies(bench_fidelity lockscope-cli)

file(GLOB sources CONFIGURE_DEPENDS listing/*.cpp listing/*.h)
add_executable(bench_listing ${sources})
target_link_libraries(bench_listing PRIVATE lockscope::testing lockscope::inspect)
target_compile_definitions(bench_listing PRIVATE LOCKSCOPE_CLI="$<TARGET_FILE:lockscope-cli>"
    PYTHON_PEER="${CMAKE_CURRENT_SOURCE_DIR}/listing/read_every_hash.py")
add_dependencies(bench_listing lockscope-cli)
lockscope_lua(bench_listing fillKeyspace fill_keyspace)

file(GLOB sources CONFIGURE_DEPENDS features/*.cpp features/*.h)
add_executable(bench_features ${sources} listing/TimedRun.cpp)
target_link_libraries(bench_features PRIVATE lockscope::testing lockscope::inspect bench_proxy Qt6::Network)
target_compile_definitions(bench_features PRIVATE LOCKSCOPE_CLI="$<TARGET_FILE:lockscope-cli>")
add_dependencies(bench_features lockscope-cli)

add_executable(bench_watching watching/Main.cpp listing/Keyspace.cpp)
target_link_libraries(bench_watching PRIVATE lockscope::testing lockscope::inspect)
lockscope_lua(bench_watching fillKeyspace fill_keyspace)

add_executable(bench_tracing tracing/Main.cpp listing/TimedRun.cpp)
target_link_libraries(bench_tracing PRIVATE lockscope::testing lockscope::driver)
target_compile_definitions(bench_tracing PRIVATE LOCKSCOPE_CLI="$<TARGET_FILE:lockscope-cli>"
    PYTHON_PEER="${CMAKE_CURRENT_SOURCE_DIR}/tracing/decode_log.py")
add_dependencies(bench_tracing lockscope-cli)
