add_subdirectory(base)
add_subdirectory(redis)
add_subdirectory(locks)

if(LOCKSCOPE_PROGRAMS)
    add_subdirectory(sandbox)
    add_subdirectory(inspect)
endif()
