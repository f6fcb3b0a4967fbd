add_subdirectory(bench)
add_subdirectory(cli)

triptych_library(triptych_level_models SOURCES level_models.cpp PUBLIC triptych_player triptych_rating)

triptych_library(triptych_recovery KIND qt SOURCES recovery.cpp PUBLIC triptych_widgets_common)

triptych_library(triptych_studio KIND qt
  SOURCES application.cpp command_list.cpp main_window.cpp manual.cpp
    pane_frame.cpp panes.cpp recent_files.cpp settings.cpp studio.cpp
  PUBLIC
    triptych_level_models triptych_level_widgets
    triptych_recovery
    triptych_widgets_cards triptych_card_training
    triptych_tensors
    triptych_widgets_games
)
target_compile_definitions(triptych_studio PUBLIC TRIPTYCH_VERSION="${PROJECT_VERSION}")

add_executable(triptych)
triptych_target(triptych KIND qt SOURCES main.cpp PRIVATE triptych_cli triptych_studio)

install(TARGETS triptych triptych-bench triptych-lab DESTINATION lib/triptych)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/resources ${PROJECT_SOURCE_DIR}/docs DESTINATION lib/triptych)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION lib/triptych)
install(FILES desktop/triptych.desktop DESTINATION share/applications)
install(FILES desktop/triptych.xml DESTINATION share/mime/packages)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/triptych.svg DESTINATION share/icons/hicolor/scalable/apps)
install(CODE [[
  file(MAKE_DIRECTORY "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin")
  file(CREATE_LINK ../lib/triptych/triptych "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/triptych" SYMBOLIC)
]])
