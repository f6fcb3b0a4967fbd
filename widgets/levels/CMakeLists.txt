triptych_library(triptych_level_widgets KIND qt
  SOURCES
    analyst.cpp commands.cpp edit_commands.cpp level_canvas.cpp level_document.cpp level_menus.cpp level_pane.cpp
    overlays.cpp own_model.cpp play_view.cpp
    dialogs/level_dialogs.cpp dialogs/roles_dialog.cpp
    panels/curve_view.cpp panels/feedback_panel.cpp panels/gauge.cpp panels/layer_list.cpp panels/minimap.cpp
    panels/palette.cpp panels/suggestion_card.cpp panels/suggestion_strip.cpp
    tools/paint_tools.cpp tools/selection_tools.cpp tools/tool.cpp tools/tool_box.cpp
  PUBLIC triptych_level_formats triptych_level_render triptych_widgets_common)
