include(CMakeFindDependencyMacro)

find_dependency(Qt6 6.4 COMPONENTS Core Network)
find_dependency(QCoro6 COMPONENTS Coro)
find_dependency(tl-expected)
find_dependency(PkgConfig)
pkg_check_modules(hiredis REQUIRED QUIET IMPORTED_TARGET hiredis)

include(${CMAKE_CURRENT_LIST_DIR}/lockscopeTargets.cmake)
