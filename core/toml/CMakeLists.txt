lockscope_library(toml PUBLIC lockscope::base tomlplusplus::tomlplusplus)
