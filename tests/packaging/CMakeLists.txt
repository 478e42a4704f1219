# What is packed is the optimised build, and the tools are Debian's.
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND LOCKSCOPE_WINDOW AND DPKG_SHLIBDEPS)
    add_test(NAME packaging.contents COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/contents ${PROJECT_BINARY_DIR})
    set_tests_properties(packaging.contents PROPERTIES TIMEOUT 600)
endif()
