lockscope_tests(lessons lockscope::lessons)
