triptych_library(triptych_bench_measure
  SOURCES inputs.cpp measure.cpp
  PUBLIC triptych_cards triptych_games triptych_level_formats)

triptych_library(triptych_bench KIND qt
  SOURCES
    hand.cpp
    canvas_rows.cpp card_rows.cpp game_rows.cpp growth_rows.cpp level_rows.cpp start_rows.cpp stroke_rows.cpp
    typing_rows.cpp
  PUBLIC triptych_bench_measure triptych_studio
  PRIVATE opencv_core opencv_imgproc)
set_target_properties(triptych_bench PROPERTIES AUTOMOC OFF)
