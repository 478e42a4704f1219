# CPack runs this between installing into a folder and packing it.
if(CPACK_GENERATOR STREQUAL "TGZ")
    set(finish finish-tarball ${CPACK_TEMPORARY_DIRECTORY} ${CPACK_LOCKSCOPE_QT_PLUGINS}
        ${CPACK_LOCKSCOPE_QT_TRANSLATIONS})
else()
    set(finish finish-debs ${CPACK_TEMPORARY_DIRECTORY} ${CPACK_PACKAGE_VERSION} ${CPACK_PACKAGE_CONTACT})
endif()
execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/${finish} COMMAND_ERROR_IS_FATAL ANY)
