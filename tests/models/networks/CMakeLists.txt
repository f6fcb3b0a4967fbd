# These link no more than the networks do, so that they run on a CUDA machine that has no Qt.
add_executable(test_networks)
triptych_target(test_networks KIND torch
  SOURCES card_network_test.cpp level_networks_test.cpp
  PRIVATE
    triptych_card_trainer triptych_paper_network triptych_player_network
    Catch2::Catch2WithMain nlohmann_json::nlohmann_json)
target_compile_definitions(test_networks PRIVATE TRIPTYCH_WEIGHTS="${PROJECT_SOURCE_DIR}/resources/weights")
catch_discover_tests(test_networks DISCOVERY_MODE PRE_TEST TEST_PREFIX "test_networks: ")
if(NOT TRIPTYCH_NETWORKS_ONLY)
  add_dependencies(test_programs test_networks)
endif()
