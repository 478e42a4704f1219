lockscope_library(ui_plots PUBLIC lockscope::ui_widgets lockscope::report PRIVATE QCustomPlot::QCustomPlot)
# QCustomPlot's header uses foreach.
target_compile_options(lockscope_ui_plots PRIVATE -UQT_NO_FOREACH)
set_target_properties(lockscope_ui_plots PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
