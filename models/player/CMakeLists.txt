triptych_library(triptych_player_network KIND torch SOURCES q_learning.cpp q_network.cpp PUBLIC triptych_levels)

if(TRIPTYCH_NETWORKS_ONLY)
  return()
endif()

triptych_library(triptych_player KIND torch
  SOURCES player_model.cpp
  PUBLIC triptych_levels triptych_tensors
  PRIVATE triptych_player_network triptych_weights_file triptych_io)
