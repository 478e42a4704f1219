lockscope_library(base PUBLIC Qt6::Core QCoro6::Coro tl::expected)
