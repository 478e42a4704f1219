lockscope_library(ui_connect PUBLIC lockscope::connections lockscope::ui_widgets)
