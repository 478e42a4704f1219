lockscope_tests(connections lockscope::connections)
