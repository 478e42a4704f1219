find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_package(PkgConfig REQUIRED)

string(FIND "${CMAKE_CXX_FLAGS_DEBUG}" address sanitizer)
add_compile_definitions(IS_OPTIMISED=$<CONFIG:Release> IS_SANITIZED=$<NOT:$<EQUAL:${sanitizer},-1>>)

# QTest cannot be among them: it is compiled with the path of each folder.
lockscope_precompiled(tests HEADERS rapidcheck.h LIBRARIES rapidcheck OPTIONS -O0)

# One folder is one program, since linking Qt is slow. Each TestName.cpp in it holds the class TestName, and is one
# CTest entry.
#   lockscope_tests(<name> <library>...)
function(lockscope_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE lockscope::testing ${ARGN})
    # Optimising a test takes longer than running it.
    target_compile_options(test_${name} PRIVATE -O0)
    lockscope_use_precompiled(test_${name} tests)
    file(GLOB tests CONFIGURE_DEPENDS Test*.cpp)
    foreach(test IN LISTS tests)
        cmake_path(GET test STEM class)
        add_test(NAME ${name}.${class} COMMAND test_${name} ${class})
        set_tests_properties(${name}.${class} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
    endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
if(NOT LOCKSCOPE_WINDOW)
    list(FILTER folders EXCLUDE REGEX "/ui/CMakeLists.txt$")
endif()
foreach(folder IN LISTS folders)
    cmake_path(GET folder PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
