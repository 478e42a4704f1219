lockscope_library(report PUBLIC lockscope::load)
