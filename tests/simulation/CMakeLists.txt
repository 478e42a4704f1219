pkg_check_modules(lua51 REQUIRED IMPORTED_TARGET lua5.1)

# A library of its own, since test programs are not optimised and this runs millions of times.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp */*.h)
add_library(lockscope_simulation STATIC ${sources})
target_include_directories(lockscope_simulation PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(lockscope_simulation PUBLIC lockscope::locks PRIVATE PkgConfig::lua51)

lockscope_tests(simulation lockscope_simulation)
