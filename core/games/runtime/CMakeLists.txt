triptych_library(triptych_game_runtime
  SOURCES behaviour.cpp body.cpp solver.cpp terrain.cpp world.cpp
  PUBLIC triptych_game_graph)
