triptych_library(triptych_game_explain
  SOURCES controls.cpp description.cpp evidence.cpp inheritance.cpp naming.cpp relations.cpp session.cpp
    territory.cpp wording.cpp
  PUBLIC triptych_game_expansion)
