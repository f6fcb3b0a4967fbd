triptych_test(test_cards SOURCES checker_test.cpp formats_test.cpp input_test.cpp PRIVATE triptych_cards)
