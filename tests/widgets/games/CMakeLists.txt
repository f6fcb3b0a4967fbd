triptych_test(test_games_widgets KIND qt
  SOURCES explain_test.cpp learn_test.cpp pane_test.cpp tutorial_test.cpp
  PRIVATE test_toy_film triptych_bench_measure triptych_widgets_games)
