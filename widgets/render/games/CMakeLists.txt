triptych_library(triptych_render_games KIND qt
  SOURCES graph_export.cpp graph_painter.cpp level_painter.cpp
  PUBLIC triptych_games
  PRIVATE Qt6::Svg)
