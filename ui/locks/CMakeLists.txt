lockscope_library(ui_locks RECURSE PUBLIC lockscope::ui_session lockscope::ui_plots)
