triptych_library(triptych_render_cards KIND qt
  SOURCES card_back.cpp card_export.cpp card_painter.cpp frame_colors.cpp scenery.cpp symbols.cpp text_box.cpp
    art_folder.cpp card_plan.cpp pictures.cpp shapes.cpp
    exported_files.cpp print_sheets.cpp tabletop_deck.cpp
  PUBLIC triptych_cards)
set_target_properties(triptych_render_cards PROPERTIES AUTOMOC OFF)
