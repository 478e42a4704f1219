lockscope_library(toml PUBLIC lockscope::base PkgConfig::tomlplusplus)
