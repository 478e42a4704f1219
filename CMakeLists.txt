cmake_minimum_required(VERSION 3.25)
project(lockscope VERSION 0.1.0 LANGUAGES CXX
    DESCRIPTION "Inspector and load-testing console for Redis distributed locks")

include(CMakeDependentOption)
option(LOCKSCOPE_PROGRAMS "Build the window and the command line, not only the library" ON)
cmake_dependent_option(LOCKSCOPE_WINDOW "Build the window, not only the command line" ON LOCKSCOPE_PROGRAMS OFF)
option(LOCKSCOPE_TESTS "Build the tests and benchmarks" OFF)

if(WIN32)
    set(system windows)
    enable_language(RC)
elseif(APPLE)
    set(system macos)
else()
    set(system linux)
endif()
set(LOCKSCOPE_PLATFORM ${system} CACHE STRING "The folder of core/base/platform to use. Linux can also run macos.")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake/find)
include(GNUInstallDirs)
include(cmake/Targets.cmake)
include(cmake/Lua.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network)
find_package(QCoro6 REQUIRED COMPONENTS Coro)
find_package(tl-expected REQUIRED)
find_package(hiredis REQUIRED)

# What a newer Qt would have us use instead, such as QTimeZone::UTC, is not in 6.4.
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.5)
    add_compile_definitions(QT_WARN_DEPRECATED_UP_TO=0x060400)
endif()

if(LOCKSCOPE_PROGRAMS)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Sql)
    find_package(Boost REQUIRED CONFIG)
    find_package(CLI11 REQUIRED)
    find_package(tomlplusplus REQUIRED)
    find_package(libmicrohttpd REQUIRED)
endif()

lockscope_precompiled(core)
add_subdirectory(core)
include(cmake/InstallLibrary.cmake)

if(LOCKSCOPE_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent Widgets Svg PrintSupport)
    find_package(QCustomPlot REQUIRED)
    lockscope_precompiled(widgets HEADERS QAction QApplication QBoxLayout QComboBox QDialog QLabel QLineEdit QPainter
        QPushButton QTableView LIBRARIES Qt6::Widgets)
    add_subdirectory(ui)
endif()

if(LOCKSCOPE_PROGRAMS)
    lockscope_precompiled(cli HEADERS CLI/App.hpp CLI/Config.hpp CLI/Formatter.hpp LIBRARIES CLI11::CLI11)
    add_subdirectory(app)
    include(cmake/InstallPrograms.cmake)
    if(LINUX)
        include(cmake/Packages.cmake)
    endif()
endif()

if(LOCKSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
