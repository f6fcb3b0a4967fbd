# A level on its way into a web page. engine/ compiles the first two of these, and the engine, to WebAssembly.
triptych_library(triptych_web
  SOURCES cartridge.cpp moment.cpp page.cpp
  PUBLIC triptych_game_runtime triptych_levels)
