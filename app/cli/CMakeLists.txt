file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(lockscope-cli ${sources})
target_link_libraries(lockscope-cli PRIVATE lockscope::common lockscope::inspect lockscope::lessons lockscope::report lockscope::sandbox
    lockscope::trace libmicrohttpd::libmicrohttpd)
lockscope_use_precompiled(lockscope-cli cli)
lockscope_program(lockscope-cli)
