find_package(Qt6Keychain REQUIRED)
find_package(yaml-cpp REQUIRED)
lockscope_library(connections RECURSE PUBLIC lockscope::redis PRIVATE Qt6::Network qt6keychain yaml-cpp)
