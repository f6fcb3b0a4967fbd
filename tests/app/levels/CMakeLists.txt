triptych_test(test_level_verbs SOURCES generate_test.cpp report_test.cpp verbs_test.cpp PRIVATE triptych_level_formats)
add_dependencies(test_level_verbs triptych triptych-lab)
