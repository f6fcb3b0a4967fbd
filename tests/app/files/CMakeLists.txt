triptych_test(test_files
  SOURCES limits_test.cpp models_test.cpp overwrite_test.cpp text_test.cpp
  PRIVATE triptych_games Qt6::Core)
add_dependencies(test_files triptych triptych-lab)
