triptych_library(triptych_rating_network KIND torch
  SOURCES rating_network.cpp rating_training.cpp
  PUBLIC triptych_levels triptych_tensors)
triptych_library(triptych_paper_network KIND torch SOURCES paper_network.cpp PUBLIC triptych_rating_network)

if(TRIPTYCH_NETWORKS_ONLY)
  return()
endif()

triptych_library(triptych_rating KIND torch
  SOURCES rating_model.cpp
  PUBLIC triptych_levels triptych_tensors
  PRIVATE triptych_rating_network triptych_weights_file triptych_io)
