lockscope_tests(inspect lockscope::inspect Qt6::Sql)
