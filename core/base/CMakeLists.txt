lockscope_library(base RECURSE PUBLIC Qt6::Core QCoro6::Coro tl::expected)
