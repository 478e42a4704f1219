# No class here has signals.
set(CMAKE_AUTOMOC OFF)

# On Windows a program carries its icon, and a manifest that asks for UTF-8.
function(lockscope_program target)
    if(WIN32)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows/lockscope.rc)
        target_link_options(${target} PRIVATE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
    endif()
endfunction()

add_subdirectory(common)
add_subdirectory(cli)

if(LOCKSCOPE_WINDOW)
    add_subdirectory(window)
endif()
