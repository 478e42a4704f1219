set(others linux macos windows)
list(REMOVE_ITEM others ${LOCKSCOPE_PLATFORM})
if(WIN32)
    list(APPEND others unix)
endif()
list(JOIN others | others)
lockscope_library(base RECURSE EXCLUDE "/platform/(${others})/" PUBLIC Qt6::Core QCoro6::Coro tl::expected)

target_link_libraries(lockscope_base PUBLIC $<$<PLATFORM_ID:Windows>:ws2_32>)
target_compile_options(lockscope_base INTERFACE ${stop_token_option})
# The macros of windows.h must reach no other file.
file(GLOB sources platform/windows/*.cpp)
set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
