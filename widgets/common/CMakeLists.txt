triptych_library(triptych_widgets_common KIND qt
  SOURCES dialogs.cpp disk_watch.cpp document.cpp icons.cpp identity.cpp layout.cpp offscreen.cpp pane.h
    progress.cpp theme.cpp worker.cpp
  PUBLIC triptych_io Qt6::Widgets Qt6::Svg)
