triptych_test(test_level_rating
  SOURCES rating_test.cpp suggestions_test.cpp
  PRIVATE triptych_level_evaluation triptych_rating)
