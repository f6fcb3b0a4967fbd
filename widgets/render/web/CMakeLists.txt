triptych_library(triptych_render_web KIND qt
  SOURCES gallery.cpp game_look.cpp game_page.cpp level_page.cpp map_look.cpp
  PUBLIC triptych_web
  PRIVATE triptych_render_games)
