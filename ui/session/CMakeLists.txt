lockscope_library(ui_session PUBLIC lockscope::connections lockscope::inspect lockscope::load lockscope::sandbox
    lockscope::trace Qt6::Concurrent)
target_include_directories(lockscope_ui_session PUBLIC ${PROJECT_SOURCE_DIR})
