lockscope_tests(trace lockscope::report lockscope::trace)
