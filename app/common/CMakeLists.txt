lockscope_library(common PUBLIC lockscope::connections CLI11::CLI11 PRIVATE lockscope::lessons)
target_include_directories(lockscope_common PUBLIC ${PROJECT_SOURCE_DIR}/app)
lockscope_use_precompiled(lockscope_common cli)
