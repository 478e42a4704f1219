lockscope_library(ui_load RECURSE PUBLIC lockscope::ui_session lockscope::ui_plots)
