triptych_library(triptych_level_render KIND qt
  SOURCES aseprite.cpp exports.cpp map_painter.cpp object_painting.cpp thumbnail.cpp tile_art.cpp world_painter.cpp
  PUBLIC triptych_levels
  PRIVATE triptych_io Qt6::Svg)
