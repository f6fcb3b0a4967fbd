# Compiled here too, so that they meet the compiler's warnings and the linter.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/api/examples/*.cpp)
add_library(api_examples OBJECT example/main.cpp ${examples})
target_link_libraries(api_examples PRIVATE triptych_api)

add_test(NAME "An installed copy runs, and serves find_package"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
add_test(NAME "The run script fetches micromamba only when asked, and checks it"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/bootstrap_test.sh ${PROJECT_SOURCE_DIR}/run $<TARGET_FILE:file_server>)
add_test(NAME "Folders that include one another in a circle are named"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cycles_test.sh ${PROJECT_SOURCE_DIR}/.ci/cycles)

find_package(Qt6 REQUIRED COMPONENTS Network)
add_executable(file_server file_server.cpp)
target_link_libraries(file_server PRIVATE Qt6::Network)
