find_package(PNG REQUIRED)

triptych_library(triptych_game_graph
  SOURCES
    blend.cpp conflicts.cpp drawn_faces.cpp game_file.cpp game_graph.cpp graph_json.cpp layout.cpp mechanics.cpp picture.cpp picture_png.cpp rule.cpp sentences.cpp
    stand_in.cpp term_json.cpp units.cpp unsettled.cpp
  PUBLIC triptych_io
  PRIVATE PNG::PNG)
