# Where the Levels and Games panes meet.
triptych_library(triptych_exchange
  SOURCES exchange.cpp improviser.cpp
  PUBLIC triptych_game_level_model triptych_level_games)
