lockscope_tests(redis Qt6::Network)
