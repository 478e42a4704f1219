# The components "cli" and "window": each is a program with its man page, shell completion and licences.

set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(generated ${PROJECT_BINARY_DIR}/packaging)
set(share ${CMAKE_INSTALL_DATADIR})
add_custom_target(manuals ALL)

function(lockscope_install_program program component)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME ${component})
    install(TARGETS ${program} BUNDLE DESTINATION .)
    install(FILES ${packaging}/copyright DESTINATION ${share}/doc/${program})
    # Windows has no use for the rest, and a program for another system cannot be run here.
    if(WIN32 OR CMAKE_CROSSCOMPILING)
        return()
    endif()

    # The program itself lists its commands and options.
    set(page ${generated}/${program}.1)
    configure_file(${packaging}/man/${program}.1 ${page}.in @ONLY)
    add_custom_command(OUTPUT ${page} DEPENDS ${program} ${page}.in VERBATIM
        COMMAND ${CMAKE_COMMAND} -Dprogram=$<TARGET_FILE:${program}> -Dpage=${page} -P ${packaging}/man/Fill.cmake)
    add_custom_target(${program}_manual DEPENDS ${page})
    add_dependencies(manuals ${program}_manual)
    install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

    foreach(shell bash zsh fish)
        configure_file(${packaging}/completion/program.${shell} ${generated}/${program}.${shell} @ONLY)
    endforeach()
    install(FILES ${generated}/${program}.bash DESTINATION ${share}/bash-completion/completions RENAME ${program})
    install(FILES ${generated}/${program}.zsh DESTINATION ${share}/zsh/site-functions RENAME _${program})
    install(FILES ${generated}/${program}.fish DESTINATION ${share}/fish/vendor_completions.d)
endfunction()

lockscope_install_program(lockscope-cli cli)
install(FILES README.md CHANGELOG.md DESTINATION ${share}/doc/lockscope-cli COMPONENT cli)
install(DIRECTORY docs DESTINATION ${share}/doc/lockscope-cli COMPONENT cli)
install(DIRECTORY ${packaging}/monitoring DESTINATION ${share}/lockscope COMPONENT cli)

if(LOCKSCOPE_WINDOW)
    lockscope_install_program(lockscope window)
    install(FILES ${packaging}/lockscope.desktop DESTINATION ${share}/applications COMPONENT window)
    install(FILES resources/icons/LICENSE DESTINATION ${share}/doc/lockscope/licences RENAME icons COMPONENT window)
    install(FILES resources/icons/lockscope.svg DESTINATION ${share}/icons/hicolor/scalable/apps COMPONENT window)
endif()
