lockscope_library(analysis PUBLIC lockscope::base PRIVATE Boost::headers)
