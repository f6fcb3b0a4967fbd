# Built here too, so that it meets the compiler's warnings and the linter.
add_executable(api_example example/main.cpp)
target_link_libraries(api_example PRIVATE triptych_api)

add_test(NAME "An installed copy runs, and serves find_package"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
add_test(NAME "The run script fetches micromamba only when asked, and checks it"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/bootstrap_test.sh ${PROJECT_SOURCE_DIR}/run $<TARGET_FILE:file_server>)
add_test(NAME "Folders that include one another in a circle are named"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cycles_test.sh ${PROJECT_SOURCE_DIR}/.ci/cycles)

find_package(Qt6 REQUIRED COMPONENTS Network)
add_executable(file_server file_server.cpp)
target_link_libraries(file_server PRIVATE Qt6::Network)
