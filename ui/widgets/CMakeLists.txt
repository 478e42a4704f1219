lockscope_library(ui_widgets PUBLIC lockscope::ui_theme)
