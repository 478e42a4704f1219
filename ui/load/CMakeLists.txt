lockscope_library(ui_load PUBLIC lockscope::ui_session lockscope::ui_plots)
