triptych_library(triptych_game_expansion
  SOURCES
    appraisal.cpp blend_space.cpp census.cpp distance.cpp edits.cpp evaluation.cpp expand.cpp first_mapping.cpp
    genetic.cpp history.cpp invention.cpp matching.cpp search.cpp yardstick.cpp
  PUBLIC triptych_game_level_model)
