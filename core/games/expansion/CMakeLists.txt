triptych_library(triptych_game_expansion
  SOURCES
    appraisal.cpp blend_space.cpp distance.cpp edits.cpp evaluation.cpp expand.cpp genetic.cpp history.cpp
    invention.cpp matching.cpp search.cpp
  PUBLIC triptych_game_level_model)
