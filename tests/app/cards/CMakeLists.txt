triptych_test(test_card_verbs SOURCES card_looks_test.cpp card_themes_test.cpp game_night_test.cpp card_verbs_test.cpp)
add_dependencies(test_card_verbs triptych triptych-lab)
