triptych_library(triptych_level_widgets KIND qt
  SOURCES
    edit_commands.cpp level_menus.cpp level_pane.cpp
    game_commands.cpp generator_commands.cpp state/own_taste.cpp
    canvas/level_canvas.cpp canvas/overlays.cpp
    common/commands.cpp common/drawing.cpp
    dialogs/game_menu.cpp dialogs/level_dialogs.cpp dialogs/scope_box.cpp
    my_game/jump_view.cpp my_game/movement_form.cpp my_game/my_game_dialog.cpp
    panels/curve_view.cpp panels/feedback_panel.cpp panels/gauge.cpp panels/layer_list.cpp panels/minimap.cpp
    panels/palette.cpp panels/suggestion_card.cpp panels/suggestion_strip.cpp panels/tool_box.cpp
    canvas/object_marks.cpp dialogs/tileset_dialog.cpp panels/object_inspector.cpp panels/property_text.cpp
    panels/tile_sheet.cpp panels/tool_column.cpp
    project/difficulty_chart.cpp project/level_row.cpp project/project_survey.cpp project/project_view.cpp
    roles/guess_overlay.cpp roles/guess_row.cpp roles/role_menu.cpp roles/role_review.cpp
    state/analyst.cpp state/file_watch.cpp state/level_document.cpp state/level_settings.cpp state/own_model.cpp
    tools/handles.cpp tools/paint_tools.cpp tools/selection.cpp tools/selection_tools.cpp tools/workbench.cpp
  PUBLIC triptych_level_generation triptych_level_project triptych_level_render triptych_widgets_play
  PRIVATE triptych_widgets_web)
