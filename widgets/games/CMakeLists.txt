triptych_library(triptych_widgets_games KIND qt
  SOURCES
    blend_panel.cpp expansion_runner.cpp game_document.cpp game_menus.cpp games_pane.cpp graph_browser.cpp
    graph_canvas.cpp inspector.cpp keyboard_pad.cpp level_edges_view.cpp library_list.cpp play_panel.cpp play_view.cpp
    portrait.cpp proposal_bar.cpp rule_dialog.cpp rule_list.cpp search_panel.cpp sources_view.cpp
    learn/clip_view.cpp learn/footage_page.cpp learn/learn_dialog.cpp learn/record_dialog.cpp learn/review_page.cpp
  PUBLIC triptych_render_games triptych_widgets_common)
