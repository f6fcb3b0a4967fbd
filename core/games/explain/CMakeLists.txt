triptych_library(triptych_game_explain
  SOURCES controls.cpp description.cpp inheritance.cpp naming.cpp relations.cpp wording.cpp
  PUBLIC triptych_game_expansion)
