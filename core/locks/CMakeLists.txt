lockscope_library(locks RECURSE PUBLIC lockscope::redis)
