triptych_library(triptych_widgets_games KIND qt
  SOURCES
    game_learning.cpp game_menus.cpp game_search.cpp games_pane.cpp
    blend/blend_map.cpp blend/blend_panel.cpp blend/expansion_runner.cpp blend/proposal_bar.cpp blend/proposal_card.cpp
    blend/search_panel.cpp
    graph/graph_browser.cpp graph/graph_canvas.cpp
    inspector/inspector.cpp inspector/level_edges_view.cpp inspector/rule_dialog.cpp inspector/rule_list.cpp
    inspector/about_view.cpp inspector/pairing_view.cpp inspector/rule_rows.cpp inspector/sources_view.cpp
    learn/clip_view.cpp learn/footage_page.cpp learn/learn_dialog.cpp learn/record_dialog.cpp learn/review_page.cpp
    learn/picture_dialog.cpp learn/replay_view.cpp learn/report_page.cpp
    library/game_document.cpp library/library_list.cpp library/playtest.cpp
    play/play_panel.cpp play/rule_scene.cpp
  PUBLIC triptych_render_games triptych_widgets_play)
target_link_libraries(triptych_widgets_games PRIVATE triptych_widgets_web)
