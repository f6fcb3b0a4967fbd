triptych_library(triptych_bench_measure
  SOURCES inputs.cpp measure.cpp
  PUBLIC triptych_cards triptych_games triptych_level_project)

# A program of its own, which `triptych bench` starts.
add_executable(triptych-bench)
triptych_target(triptych-bench KIND qt
  SOURCES
    hand.cpp main.cpp
    canvas_rows.cpp card_rows.cpp game_rows.cpp growth_rows.cpp level_rows.cpp start_rows.cpp stroke_rows.cpp
    generator_rows.cpp learning_rows.cpp print_rows.cpp typing_rows.cpp
  PRIVATE triptych_bench_measure triptych_cli triptych_studio opencv_core opencv_imgproc opencv_videoio)
set_target_properties(triptych-bench PROPERTIES AUTOMOC OFF)
