lockscope_tests(sandbox Qt6::Network)
