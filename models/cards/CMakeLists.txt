# The network and its optimiser need only LibTorch.
triptych_library(triptych_card_network KIND torch SOURCES network.cpp trainer.cpp PUBLIC triptych_tensors)

triptych_library(triptych_card_models KIND torch
  SOURCES lstm_card_model.cpp model_file.cpp training.cpp
  PUBLIC triptych_cards triptych_tensors
  PRIVATE triptych_card_network triptych_weights_file)
