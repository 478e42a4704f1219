lockscope_library(trace RECURSE PUBLIC lockscope::analysis lockscope::inspect PRIVATE Boost::headers)
