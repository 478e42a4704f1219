# The lock library as a package: find_package(lockscope) gives lockscope::core, which needs nothing of the window.

include(CMakePackageConfigHelpers)

add_library(lockscope_core INTERFACE)
add_library(lockscope::core ALIAS lockscope_core)
set_target_properties(lockscope_core PROPERTIES EXPORT_NAME core)
target_link_libraries(lockscope_core INTERFACE lockscope::locks)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lockscope)
write_basic_package_version_file(lockscopeConfigVersion.cmake COMPATIBILITY SameMinorVersion)

install(TARGETS lockscope_core lockscope_locks lockscope_redis lockscope_base EXPORT lockscopeTargets)
install(EXPORT lockscopeTargets NAMESPACE lockscope:: DESTINATION ${package_dir})
install(FILES cmake/lockscopeConfig.cmake cmake/find/Findhiredis.cmake ${PROJECT_BINARY_DIR}/lockscopeConfigVersion.cmake
    DESTINATION ${package_dir})
install(DIRECTORY core/base core/redis core/locks DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lockscope
    FILES_MATCHING PATTERN *.h PATTERN engine EXCLUDE PATTERN lua EXCLUDE REGEX /base/platform/[a-z]+$ EXCLUDE)
