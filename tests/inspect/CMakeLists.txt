lockscope_tests(inspect lockscope::inspect Qt6::Network Qt6::Sql)
