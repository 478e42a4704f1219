# No class here has signals.
set(CMAKE_AUTOMOC OFF)

add_subdirectory(common)
add_subdirectory(cli)

if(LOCKSCOPE_WINDOW)
    add_subdirectory(window)
endif()
