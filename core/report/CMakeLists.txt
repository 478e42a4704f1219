lockscope_library(report RECURSE PUBLIC lockscope::load)

set(folder ${PROJECT_SOURCE_DIR}/resources/report)
qt_add_resources(lockscope_report report PREFIX /report BASE ${folder} FILES ${folder}/report.css)
