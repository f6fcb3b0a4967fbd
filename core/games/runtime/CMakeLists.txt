triptych_library(triptych_game_runtime
  SOURCES behaviour.cpp body.cpp stage.cpp terrain.cpp world.cpp
  PUBLIC triptych_game_graph triptych_play)
