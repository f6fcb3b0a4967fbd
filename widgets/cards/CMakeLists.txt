triptych_library(triptych_widgets_cards KIND qt
  SOURCES
    cards_pane.cpp
    advice/gallery.cpp advice/insights.cpp advice/review_dialog.cpp
    controls/bar_chart.cpp controls/card_grid.cpp controls/card_view.cpp controls/strength_gauge.cpp
    controls/text_boxes.cpp
    document/set_document.cpp
    files/import_dialog.cpp files/set_files.cpp
    game/fields_dialog.cpp game/own_game.cpp
    form/card_form.cpp form/entry_editor.cpp form/reminder_switches.cpp
    frame/frame_canvas.cpp frame/frame_controls.cpp frame/frame_designer.cpp frame/frame_draft.cpp
    frame/frame_pages.cpp frame/part_inspector.cpp frame/part_shelf.cpp set/look_actions.cpp
    set/details_editor.cpp set/set_actions.cpp set/set_charts.cpp set/set_panel.cpp set/set_table.cpp
    set/filter_button.cpp set/replace_dialog.cpp set/set_grid.cpp set/set_model.cpp
    draft/booster_dialog.cpp draft/draft_dialog.cpp draft/pack_view.cpp draft/report_dialog.cpp night/game_night.cpp
    plan/health_dialog.cpp plan/plan_dialog.cpp plan/plan_table.cpp plan/range_chart.cpp
    themes/theme_actions.cpp themes/themes_dialog.cpp
    print/print_dialog.cpp print/sheet_preview.cpp
  PUBLIC triptych_render_cards triptych_widgets_common)
