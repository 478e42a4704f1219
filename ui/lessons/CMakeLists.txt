lockscope_library(ui_lessons PUBLIC lockscope::ui_session lockscope::ui_plots lockscope::lessons)
