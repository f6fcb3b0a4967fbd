triptych_test(test_core_levels
  SOURCES
    definition_test.cpp editing_test.cpp formats_test.cpp guessing_test.cpp ldtk_editing_test.cpp ldtk_test.cpp
    mechanics_test.cpp physics_test.cpp project_test.cpp saving_test.cpp settings_test.cpp solver_test.cpp
    terrain_test.cpp tiled_shapes_test.cpp tiled_test.cpp
  PRIVATE triptych_level_project)
