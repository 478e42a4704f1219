lockscope_tests(cli lockscope::locks Qt6::Network)
add_dependencies(test_cli lockscope-cli)
target_compile_definitions(test_cli PRIVATE LOCKSCOPE_CLI="$<TARGET_FILE:lockscope-cli>"
    MONITORING_FILES="${PROJECT_SOURCE_DIR}/packaging/monitoring")
