lockscope_library(ui_connect PUBLIC lockscope::ui_session lockscope::ui_widgets)
