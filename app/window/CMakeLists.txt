add_executable(lockscope main.cpp)
target_link_libraries(lockscope PRIVATE lockscope::common lockscope::ui_shell)
lockscope_use_precompiled(lockscope cli)
lockscope_program(lockscope)

set_target_properties(lockscope PROPERTIES WIN32_EXECUTABLE ON MACOSX_BUNDLE ON MACOSX_BUNDLE_BUNDLE_NAME lockscope
    MACOSX_BUNDLE_GUI_IDENTIFIER lockscope.window MACOSX_BUNDLE_ICON_FILE lockscope.icns
    MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION} MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
set(icon ${PROJECT_SOURCE_DIR}/packaging/macos/lockscope.icns)
set_source_files_properties(${icon} PROPERTIES MACOSX_PACKAGE_LOCATION Resources)
target_sources(lockscope PRIVATE $<$<PLATFORM_ID:Darwin>:${icon}>)
