triptych_test(test_core_levels
  SOURCES formats_test.cpp physics_test.cpp solver_test.cpp tiled_test.cpp
  PRIVATE triptych_level_formats)
