lockscope_tests(locks lockscope::locks)
