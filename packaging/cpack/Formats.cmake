# CPack reads this once for each format. The tarball holds only the command line, unless it is asked for the window.
if(CPACK_GENERATOR STREQUAL "TGZ")
    set(CPACK_INSTALL_CMAKE_PROJECTS ${CPACK_LOCKSCOPE_BUILD_DIR} lockscope cli /)
    set(CPACK_PACKAGE_FILE_NAME lockscope-cli-${CPACK_LOCKSCOPE_TARBALL})
    if(CPACK_LOCKSCOPE_WINDOW)
        list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${CPACK_LOCKSCOPE_BUILD_DIR} lockscope window /)
        set(CPACK_PACKAGE_FILE_NAME lockscope-${CPACK_LOCKSCOPE_TARBALL})
    endif()
endif()
