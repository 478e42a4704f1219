lockscope_library(redis PUBLIC lockscope::base PRIVATE Qt6::Network hiredis::hiredis)
