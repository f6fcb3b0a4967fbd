triptych_library(triptych_game_editor
  SOURCES exchange.cpp improviser.cpp
  PUBLIC triptych_game_level_model triptych_levels)
