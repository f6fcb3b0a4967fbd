triptych_test(test_level_widgets KIND qt
  SOURCES files_test.cpp keeping_test.cpp pane_test.cpp tiled_drawing_test.cpp tools_test.cpp
    generating_test.cpp my_game_test.cpp own_game_test.cpp project_test.cpp role_review_test.cpp
  PRIVATE triptych_level_models triptych_level_widgets)
add_dependencies(test_level_widgets triptych) # Training is a child process.
