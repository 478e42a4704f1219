lockscope_tests(locks lockscope::locks Qt6::Network)
