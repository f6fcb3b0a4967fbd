triptych_test(test_cards_pane KIND qt
  SOURCES editing_test.cpp files_test.cpp
  PRIVATE triptych_widgets_cards triptych_card_models)
