lockscope_library(parsers PUBLIC Qt6::Core PRIVATE lockscope::connections lockscope::inspect lockscope::report
    lockscope::trace)
target_include_directories(lockscope_parsers PUBLIC ${PROJECT_SOURCE_DIR}/tests)
