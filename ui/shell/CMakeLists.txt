lockscope_library(ui_shell PUBLIC lockscope::ui_connect lockscope::ui_locks lockscope::ui_load lockscope::ui_lessons)
if(WIN32 OR APPLE)
    target_sources(lockscope_ui_shell PRIVATE nodbus/NoNotifier.cpp)
else()
    find_package(Qt6 REQUIRED COMPONENTS DBus)
    target_sources(lockscope_ui_shell PRIVATE dbus/DBusNotifier.cpp)
    target_link_libraries(lockscope_ui_shell PUBLIC Qt6::DBus)
endif()

# Only scripts/translations writes to the .ts files.
find_package(Qt6 REQUIRED COMPONENTS LinguistTools)
file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/translations/*.ts)
qt_add_lrelease(lockscope_ui_shell TS_FILES ${translations} QM_FILES_OUTPUT_VARIABLE catalogues
    OPTIONS -silent -nounfinished)
qt_add_resources(lockscope_ui_shell translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR}
    FILES ${catalogues})
