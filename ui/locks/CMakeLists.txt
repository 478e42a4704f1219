lockscope_library(ui_locks PUBLIC lockscope::ui_session lockscope::ui_plots)
