lockscope_library(testing PUBLIC lockscope::sandbox Qt6::Test rapidcheck)
target_include_directories(lockscope_testing PUBLIC ${PROJECT_SOURCE_DIR}/tests)
set_source_files_properties(Main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
