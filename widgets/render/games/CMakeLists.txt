triptych_library(triptych_render_games KIND qt
  SOURCES editor_camera.cpp graph_export.cpp graph_painter.cpp level_painter.cpp portrait.cpp
  PUBLIC triptych_games triptych_level_render
  PRIVATE Qt6::Svg)
