lockscope_library(ui_theme PUBLIC lockscope::base Qt6::Widgets PRIVATE Qt6::Svg)
target_include_directories(lockscope_ui_theme PUBLIC ${PROJECT_SOURCE_DIR})

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(lockscope_ui_theme icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})
qt_add_resources(lockscope_ui_theme theme PREFIX /theme FILES controls.qss)
