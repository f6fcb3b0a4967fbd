triptych_test(test_card_models SOURCES brief_reading_test.cpp completion_test.cpp flavor_test.cpp themes_test.cpp
  judge_test.cpp steering_test.cpp training_test.cpp PRIVATE triptych_card_training)
