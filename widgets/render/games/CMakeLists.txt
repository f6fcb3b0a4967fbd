triptych_library(triptych_render_games KIND qt
  SOURCES editor_camera.cpp game_html.cpp game_report.cpp graph_export.cpp graph_figure.cpp graph_painter.cpp graph_scene.cpp
    level_painter.cpp portrait.cpp
  PUBLIC triptych_games triptych_level_render
  PRIVATE Qt6::Svg)
