find_package(Qt6Keychain REQUIRED)
find_package(yaml-cpp REQUIRED)
# Both have renamed their targets.
lockscope_library(connections RECURSE PUBLIC lockscope::redis PRIVATE Qt6::Network
    $<TARGET_NAME_IF_EXISTS:qt6keychain> $<TARGET_NAME_IF_EXISTS:Qt6Keychain::Qt6Keychain>
    $<TARGET_NAME_IF_EXISTS:yaml-cpp> $<TARGET_NAME_IF_EXISTS:yaml-cpp::yaml-cpp>)
