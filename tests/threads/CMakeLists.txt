# Every preset has the target, so that it is linted.
add_library(qt_handovers OBJECT EXCLUDE_FROM_ALL QtHandovers.cpp)
target_link_libraries(qt_handovers PRIVATE Qt6::Core)

if(CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize=thread")
    # Optimised, or the linker would take its unchecked copies of Qt's inline atomics for all.
    target_compile_options(qt_handovers PRIVATE -fno-sanitize=thread -O2)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS QtHandovers.cpp)
    file(STRINGS QtHandovers.cpp wrapped REGEX "\"__wrap_")
    list(TRANSFORM wrapped REPLACE ".*\"__wrap_([^\"]*)\".*" "LINKER:--wrap=\\1")
    target_link_options(lockscope_testing INTERFACE ${wrapped})
    target_link_libraries(lockscope_testing INTERFACE $<TARGET_OBJECTS:qt_handovers>)
    add_dependencies(lockscope_testing qt_handovers)
endif()
