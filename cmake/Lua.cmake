# Redis scripts cannot import one another, so each is joined here from its parts.
# The result is <build>/lua/<name>.lua, for the linter, and lockscope::lua::<name> in "lua/<name>.h", for <target>.
#   lockscope_lua(<target> <name> <part>...)    parts are relative to lua/ and have no extension
function(lockscope_lua target name)
    set(source "")
    foreach(part IN LISTS ARGN)
        cmake_path(SET path NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/lua/${part}.lua)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
        file(READ ${path} text)
        string(APPEND source "${text}\n")
    endforeach()
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/lua/${name}.lua CONTENT "@source@" @ONLY)
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/lua/${name}.h @ONLY CONTENT [[
#pragma once
namespace lockscope::lua {
inline constexpr const char* @name@ = R"lua(@source@)lua";
}
]])
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
