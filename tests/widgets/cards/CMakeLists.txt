triptych_test(test_cards_pane KIND qt
  SOURCES editing_test.cpp files_test.cpp
    browsing_test.cpp looks_test.cpp game_night_test.cpp own_game_test.cpp themes_test.cpp
  PRIVATE triptych_widgets_cards triptych_card_training)
