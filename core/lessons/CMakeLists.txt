lockscope_library(lessons RECURSE
    PUBLIC lockscope::load PRIVATE lockscope::report lockscope::sandbox lockscope::toml)

# For the scripts of both, which a recording calls by name.
target_include_directories(lockscope_lessons PRIVATE ${PROJECT_BINARY_DIR}/core/locks ${PROJECT_BINARY_DIR}/core/load)

set(folder ${PROJECT_SOURCE_DIR}/resources/lessons)
file(GLOB texts CONFIGURE_DEPENDS ${folder}/*.toml)
qt_add_resources(lockscope_lessons lessons PREFIX /lessons BASE ${folder} FILES ${texts})
