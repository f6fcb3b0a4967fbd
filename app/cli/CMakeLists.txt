triptych_library(triptych_cli KIND qt
  SOURCES cli11.cpp command_line.cpp reporter.cpp verb.cpp
  PUBLIC CLI11::CLI11 triptych_io triptych_tensors)
set_target_properties(triptych_cli PROPERTIES AUTOMOC OFF)
target_compile_definitions(triptych_cli PUBLIC CLI11_COMPILE)

# Each verb group adds its sources and links below.

# level
target_sources(triptych_cli PRIVATE level_analysis.cpp level_editing.cpp level_evaluation.cpp level_training.cpp
  level_verbs.cpp)
target_link_libraries(triptych_cli PRIVATE triptych_level_evaluation triptych_level_render triptych_player triptych_rating)

# card
target_sources(triptych_cli PRIVATE card_completion.cpp card_files.cpp card_options.cpp card_training.cpp)
target_link_libraries(triptych_cli PRIVATE triptych_card_models triptych_render_cards)

# game
target_sources(triptych_cli PRIVATE game_graph_verbs.cpp game_video_verbs.cpp)
target_link_libraries(triptych_cli PRIVATE triptych_render_games)
