triptych_library(triptych_level_widgets KIND qt
  SOURCES
    edit_commands.cpp level_menus.cpp level_pane.cpp
    canvas/level_canvas.cpp canvas/overlays.cpp
    common/commands.cpp
    dialogs/game_menu.cpp dialogs/level_dialogs.cpp dialogs/roles_dialog.cpp
    panels/curve_view.cpp panels/feedback_panel.cpp panels/gauge.cpp panels/layer_list.cpp panels/minimap.cpp
    panels/palette.cpp panels/suggestion_card.cpp panels/suggestion_strip.cpp panels/tool_box.cpp
    canvas/object_marks.cpp dialogs/tileset_dialog.cpp panels/object_inspector.cpp panels/property_text.cpp
    panels/tile_sheet.cpp panels/tool_column.cpp
    state/analyst.cpp state/level_document.cpp state/own_model.cpp
    tools/paint_tools.cpp tools/selection.cpp tools/selection_tools.cpp tools/workbench.cpp
  PUBLIC triptych_level_formats triptych_level_render triptych_widgets_play)
