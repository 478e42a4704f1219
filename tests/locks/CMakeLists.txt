lockscope_tests(locks lockscope::locks Qt6::Network)
# For FakeClocks.cpp. The last is std::chrono::system_clock::now().
target_link_options(test_locks PRIVATE
    LINKER:--wrap=clock_gettime,--wrap=timerfd_settime,--wrap=_ZNSt6chrono3_V212system_clock3nowEv)
