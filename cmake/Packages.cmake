# cpack makes a Debian package of each program, and a tarball that carries its libraries.

set(LOCKSCOPE_PACKAGER "lockscope" CACHE STRING "The Maintainer of the Debian packages: Name <address>")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT ${LOCKSCOPE_PACKAGER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/packaging/cpack/Formats.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/cpack/Finish.cmake)
set(CPACK_LOCKSCOPE_BUILD_DIR ${PROJECT_BINARY_DIR})
set(CPACK_LOCKSCOPE_QT_PLUGINS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS})
set(CPACK_LOCKSCOPE_QT_TRANSLATIONS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_TRANSLATIONS})
set(CPACK_LOCKSCOPE_TARBALL ${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})

set(CPACK_COMPONENTS_ALL cli)
if(LOCKSCOPE_WINDOW)
    list(APPEND CPACK_COMPONENTS_ALL window)
endif()

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# dpkg-shlibdeps finds what is linked, which covers Qt's TLS and X11 plugins. The lists below add what it cannot see.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_CLI_PACKAGE_NAME lockscope-cli)
set(CPACK_DEBIAN_CLI_PACKAGE_DEPENDS "libqt6sql6-sqlite")
# A bastion that only inspects need not have a server.
set(CPACK_DEBIAN_CLI_PACKAGE_RECOMMENDS "redis-server, ca-certificates, openssh-client, libsecret-1-0")
set(CPACK_DEBIAN_CLI_DESCRIPTION [[
inspect, release and load-test Redis distributed locks
lockscope-cli says which locks of Redisson and other libraries are in trouble,
force-releases stale ones, runs jobs under a lock, and load-tests contending
clients under faults. It needs no display libraries.]])

set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME lockscope)
string(JOIN ", " CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS "lockscope-cli (= ${PROJECT_VERSION})" redis-server
    libqt6sql6-sqlite "qt6-svg-plugins | libqt6svg6 (<< 6.7.2-5~)" qt6-qpa-plugins fonts-dejavu-core hicolor-icon-theme)
set(CPACK_DEBIAN_WINDOW_PACKAGE_RECOMMENDS "qt6-wayland, qt6-translations-l10n, fonts-wqy-microhei | fonts-noto-cjk")
set(CPACK_DEBIAN_WINDOW_DESCRIPTION [[
desktop inspector and load-testing console for Redis locks
lockscope shows who holds each Redis distributed lock, whether the holder is
alive and who waits. It force-releases stale locks, plots load tests, and has
lessons that show on a real server how simpler ways of locking fail.]])

include(CPack)
