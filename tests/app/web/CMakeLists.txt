triptych_test(test_web KIND qt
  SOURCES browser.cpp browser_test.cpp export_test.cpp menu_test.cpp page_file.cpp
  PRIVATE test_toy_game triptych_studio triptych_render_web)
add_dependencies(test_web triptych)

add_test(NAME "The engine of web pages was compiled from the present sources"
  COMMAND ${PROJECT_SOURCE_DIR}/core/web/engine/build --check)
