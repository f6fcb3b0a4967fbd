triptych_test(test_cards SOURCES checker_test.cpp cockatrice_test.cpp custom_sets_test.cpp formats_test.cpp input_test.cpp
  judge_parts_test.cpp looks_test.cpp game_night_test.cpp mse_test.cpp own_game_test.cpp PRIVATE triptych_cards)
