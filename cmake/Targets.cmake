# Settings that every target of the project shares.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_AUTOMOC ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Most of the time of a small file goes on Qt's headers, for the compiler and clang-tidy alike.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 32)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

find_program(CCACHE ccache)
if(CCACHE)
    # Without these, ccache leaves out whatever uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

if(MSVC)
    add_compile_options(/W3 /utf-8 /bigobj /permissive- /Zc:preprocessor)
else()
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
endif()
if(MINGW)
    add_compile_options(-Wa,-mbig-obj)
endif()
# libc++ 19 hides std::stop_token without it.
set(stop_token_option $<$<COMPILE_LANG_AND_ID:CXX,Clang,AppleClang>:-fexperimental-library>)
add_compile_options(${stop_token_option})
add_compile_definitions(QT_NO_FOREACH QT_NO_NARROWING_CONVERSIONS_IN_CONNECT QT_NO_CAST_FROM_BYTEARRAY
    LOCKSCOPE_VERSION="${PROJECT_VERSION}" "$<$<PLATFORM_ID:Windows>:NOMINMAX;WIN32_LEAN_AND_MEAN>")

# core/ is included as <lockscope/...>, here and once installed. Here that is a header which includes the real one.
set(forwarding_headers ${PROJECT_BINARY_DIR}/forwarding)
file(GLOB_RECURSE headers RELATIVE ${PROJECT_SOURCE_DIR}/core CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/*.h)
foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${forwarding_headers}/lockscope/${header}
        CONTENT "#include \"${PROJECT_SOURCE_DIR}/core/${header}\"\n")
endforeach()

# A set of precompiled headers that many targets share. They must be compiled with the same options.
#   lockscope_precompiled(<set> HEADERS <header>... LIBRARIES <target>... [OPTIONS <option>...])
function(lockscope_precompiled set)
    cmake_parse_arguments(arg "" "" "HEADERS;LIBRARIES;OPTIONS" ${ARGN})
    set(headers chrono functional map memory optional ranges stop_token variant vector QCoreApplication QDateTime QHash
        QJsonArray QJsonObject QRegularExpression QSet QTimer QCoro/QCoroTask tl/expected.hpp ${arg_HEADERS})
    list(TRANSFORM headers REPLACE ".+" "<\\0>")
    file(CONFIGURE OUTPUT precompiled_${set}.cpp CONTENT "")
    add_library(precompiled_${set} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled_${set}.cpp)
    set_target_properties(precompiled_${set} PROPERTIES AUTOMOC OFF UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(precompiled_${set} PRIVATE Qt6::Core QCoro6::Coro tl::expected ${arg_LIBRARIES})
    target_compile_options(precompiled_${set} PRIVATE ${arg_OPTIONS})
    target_precompile_headers(precompiled_${set} PRIVATE ${headers})
endfunction()

function(lockscope_use_precompiled target set)
    set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM precompiled_${set})
    add_dependencies(${target} precompiled_${set})
    # The set is compiled as a library is, and GCC refuses it in a program that is compiled as PIE.
    get_target_property(type ${target} TYPE)
    if(type STREQUAL EXECUTABLE)
        target_compile_options(${target} PRIVATE ${CMAKE_CXX_COMPILE_OPTIONS_PIC})
    endif()
endfunction()

# One folder is one library, so that the link lines enforce the layers.
#   lockscope_library(<name> [RECURSE] [EXCLUDE <regex>] [PUBLIC <target>...] [PRIVATE <target>...])
function(lockscope_library name)
    cmake_parse_arguments(arg "RECURSE" "EXCLUDE" "PUBLIC;PRIVATE" ${ARGN})
    if(arg_RECURSE)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    else()
        file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
    endif()
    if(arg_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX ${arg_EXCLUDE})
    endif()
    add_library(lockscope_${name} STATIC ${sources})
    add_library(lockscope::${name} ALIAS lockscope_${name})
    set_target_properties(lockscope_${name} PROPERTIES EXPORT_NAME ${name})
    target_compile_features(lockscope_${name} PUBLIC cxx_std_20)
    target_include_directories(lockscope_${name} PUBLIC
        $<BUILD_INTERFACE:${forwarding_headers}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(lockscope_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    if(name MATCHES "^ui_" AND NOT name STREQUAL ui_session)
        lockscope_use_precompiled(lockscope_${name} widgets)
    else()
        lockscope_use_precompiled(lockscope_${name} core)
    endif()
endfunction()
