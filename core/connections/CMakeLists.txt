lockscope_library(connections PUBLIC lockscope::redis)
