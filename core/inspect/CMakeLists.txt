lockscope_library(inspect PUBLIC lockscope::locks PRIVATE Qt6::Sql)
