add_subdirectory(base)
add_subdirectory(redis)
#L

if(LOCKSCOPE_PROGRAMS)
    add_subdirectory(sandbox)
endif()
