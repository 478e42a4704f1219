# CPack reads this once for each format. The tarball holds only the command line.
if(CPACK_GENERATOR STREQUAL "TGZ")
    set(CPACK_INSTALL_CMAKE_PROJECTS ${CPACK_LOCKSCOPE_BUILD_DIR} lockscope cli /)
    set(CPACK_PACKAGE_FILE_NAME ${CPACK_LOCKSCOPE_TARBALL})
endif()
