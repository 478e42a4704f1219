lockscope_library(sandbox PUBLIC lockscope::redis Qt6::Network)
