triptych_library(triptych_widgets_cards KIND qt
  SOURCES
    bar_chart.cpp card_form.cpp card_grid.cpp card_view.cpp cards_pane.cpp details_editor.cpp entry_editor.cpp
    gallery.cpp import_dialog.cpp insights.cpp review_dialog.cpp set_actions.cpp set_charts.cpp set_document.cpp
    set_files.cpp set_panel.cpp set_table.cpp text_boxes.cpp
  PUBLIC triptych_render_cards triptych_widgets_common)
