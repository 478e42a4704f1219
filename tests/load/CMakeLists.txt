lockscope_tests(load lockscope::report)
