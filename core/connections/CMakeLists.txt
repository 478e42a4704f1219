find_package(Qt6Keychain REQUIRED)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
lockscope_library(connections RECURSE PUBLIC lockscope::redis PRIVATE Qt6::Network qt6keychain PkgConfig::yaml)
