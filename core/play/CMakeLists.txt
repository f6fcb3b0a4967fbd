# Everything that plays a game, written once over the simulation interface.
triptych_library(triptych_play
  SOURCES
    abilities.cpp errand_guide.cpp reach.cpp route_guide.cpp search.cpp simulation.cpp solver.cpp
    player/attempt.cpp player/foresight.cpp player/itinerary.cpp player/playtest.cpp player/route_follower.cpp
    player/senses.cpp
  PUBLIC triptych_common)
# A fused multiply-add rounds differently, and a replay must end the same way on every machine.
target_compile_options(triptych_play PRIVATE -ffp-contract=off)
