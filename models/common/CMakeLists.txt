# Devices and the weights' byte format. With the networks, this needs only LibTorch and header-only libraries.
triptych_library(triptych_tensors KIND torch
  SOURCES device.cpp weights.cpp
  PUBLIC triptych_common
  PRIVATE nlohmann_json::nlohmann_json)

if(TRIPTYCH_NETWORKS_ONLY)
  return()
endif()

triptych_library(triptych_weights_file KIND torch SOURCES weights_file.cpp PUBLIC triptych_tensors PRIVATE triptych_io)
