add_subdirectory(common)
add_subdirectory(cli)

if(LOCKSCOPE_WINDOW)
    add_subdirectory(window)
endif()
