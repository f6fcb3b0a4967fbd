triptych_library(triptych_game_expansion
  SOURCES distance.cpp edits.cpp evaluation.cpp expand.cpp genetic.cpp invention.cpp matching.cpp search.cpp
  PUBLIC triptych_game_level_model)
