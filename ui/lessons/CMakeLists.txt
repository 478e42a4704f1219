lockscope_library(ui_lessons RECURSE PUBLIC lockscope::ui_session lockscope::ui_plots lockscope::lessons)
