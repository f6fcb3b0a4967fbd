triptych_library(triptych_widgets_web KIND qt
  SOURCES page_dialog.cpp page_export.cpp
  PUBLIC triptych_render_web triptych_widgets_common
  PRIVATE triptych_level_project)
