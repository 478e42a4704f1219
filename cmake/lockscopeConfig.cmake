include(CMakeFindDependencyMacro)

find_dependency(Qt6 6.4 COMPONENTS Core Network)
find_dependency(QCoro6 COMPONENTS Coro)
find_dependency(tl-expected)
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
find_dependency(hiredis)
list(POP_BACK CMAKE_MODULE_PATH)

include(${CMAKE_CURRENT_LIST_DIR}/lockscopeTargets.cmake)
