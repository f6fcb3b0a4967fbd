triptych_test(test_level_rating
  SOURCES gauges_test.cpp rating_test.cpp suggestions_test.cpp
  PRIVATE triptych_level_evaluation triptych_player triptych_rating)
