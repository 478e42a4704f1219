set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS redisson-versions.txt)
file(STRINGS redisson-versions.txt versions)
list(GET versions 0 oldest)
list(GET versions 1 mapping)
list(GET versions -1 newest)

lockscope_library(driver PUBLIC lockscope::testing)
target_compile_definitions(lockscope_driver
    PUBLIC OLDEST_REDISSON="${oldest}" NEWEST_REDISSON="${newest}" MAPPING_REDISSON="${mapping}"
    PRIVATE REDISSON_FOLDER="${PROJECT_SOURCE_DIR}/build/redisson")
