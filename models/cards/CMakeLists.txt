find_package(hwy 1.2 REQUIRED GLOBAL)
triptych_library(triptych_fused_network
  SOURCES byte_matrix.cpp fused_network.cpp
  PUBLIC triptych_common Eigen3::Eigen
  PRIVATE hwy::hwy)
target_compile_definitions(triptych_fused_network PUBLIC $<$<CONFIG:Release>:EIGEN_NO_DEBUG>)
# A fused multiply-add rounds differently, and only some processors have one.
target_compile_options(triptych_fused_network PRIVATE -ffp-contract=off)

if(NOT LibTorch_FOUND)
  return()
endif()

# The network and its optimiser need only LibTorch.
triptych_library(triptych_card_network KIND torch
  SOURCES network.cpp
  PUBLIC triptych_fused_network triptych_tensors)
triptych_library(triptych_card_trainer KIND torch SOURCES trainer.cpp PUBLIC triptych_card_network)

if(TRIPTYCH_NETWORKS_ONLY)
  return()
endif()

triptych_library(triptych_card_models KIND torch
  SOURCES flavor_file.cpp lstm_card_model.cpp model_file.cpp word_reader.cpp
  PUBLIC triptych_cards triptych_tensors
  PRIVATE triptych_card_network triptych_weights_file)
triptych_library(triptych_card_training KIND torch
  SOURCES flavor_training.cpp training.cpp word_training.cpp
  PUBLIC triptych_card_models
  PRIVATE triptych_card_trainer triptych_weights_file)
