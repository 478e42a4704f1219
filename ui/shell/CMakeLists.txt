lockscope_library(ui_shell PUBLIC lockscope::ui_connect lockscope::ui_locks lockscope::ui_load)
