lockscope_tests(base)
