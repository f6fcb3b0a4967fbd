triptych_library(triptych_game_runtime
  SOURCES behaviour.cpp body.cpp stage.cpp terrain.cpp world.cpp
  PUBLIC triptych_game_graph triptych_play)
# A fused multiply-add rounds differently, and a replay must end the same way on every machine.
target_compile_options(triptych_game_runtime PRIVATE -ffp-contract=off)
