triptych_test(test_level_generation
  SOURCES generator_test.cpp own_game_test.cpp
  PRIVATE triptych_generator_trial)
