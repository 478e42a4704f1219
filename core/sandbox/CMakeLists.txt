lockscope_library(sandbox PUBLIC lockscope::redis PRIVATE Qt6::Network)
