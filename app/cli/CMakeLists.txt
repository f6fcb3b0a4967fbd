triptych_library(triptych_cli KIND cli
  SOURCES cli11.cpp command_line.cpp reporter.cpp verb.cpp
  PUBLIC triptych_io triptych_tensors
  PRIVATE triptych_widgets_common)

# Each verb group adds its sources and links below.

# level
target_sources(triptych_cli PRIVATE
  level_analysis.cpp level_editing.cpp level_report.cpp level_training.cpp level_verbs.cpp)
target_link_libraries(triptych_cli PRIVATE triptych_level_project triptych_level_render triptych_player triptych_rating)
target_sources(triptych_cli PRIVATE level_generation.cpp level_goals.cpp)
target_link_libraries(triptych_cli PRIVATE triptych_level_generation)

# card
target_sources(triptych_cli PRIVATE card_completion.cpp card_files.cpp card_looks.cpp card_options.cpp
  card_drafts.cpp card_plans.cpp card_themes.cpp card_variations.cpp)
target_link_libraries(triptych_cli PRIVATE triptych_card_models triptych_render_cards)

# game
target_sources(triptych_cli PRIVATE game_graph_verbs.cpp game_report_verb.cpp game_video_verbs.cpp)
target_link_libraries(triptych_cli PRIVATE triptych_render_games)

# Web pages, of both levels and games
target_sources(triptych_cli PRIVATE web_pages.cpp)
target_link_libraries(triptych_cli PRIVATE triptych_render_web)

# The verbs that most users never need are a program of their own, which `triptych` starts.
add_executable(triptych-lab)
triptych_target(triptych-lab KIND cli
  SOURCES card_flavor_training.cpp card_judge_training.cpp card_word_training.cpp
    card_training.cpp lab.cpp level_evaluation.cpp
  PRIVATE triptych_cli triptych_card_training triptych_level_evaluation triptych_level_render triptych_paper_network
    triptych_player triptych_rating)
target_sources(triptych-lab PRIVATE level_generator_trial.cpp)
target_link_libraries(triptych-lab PRIVATE triptych_generator_trial triptych_level_project)
