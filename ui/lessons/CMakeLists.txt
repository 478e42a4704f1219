lockscope_library(ui_lessons PUBLIC lockscope::ui_connect lockscope::ui_plots lockscope::lessons)
