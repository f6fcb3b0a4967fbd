triptych_library(fuzz_targets KIND qt
  SOURCES card_targets.cpp game_targets.cpp level_targets.cpp other_targets.cpp targets.cpp
  PUBLIC test_support triptych_card_models triptych_games triptych_level_generation triptych_level_project
    triptych_level_render triptych_player triptych_rating triptych_recovery triptych_render_cards)

triptych_test(test_fuzz_corpus KIND qt SOURCES replay_test.cpp PRIVATE fuzz_targets)

# Only the address preset has libFuzzer. Every build compiles the rest, so that it meets the linter.
triptych_library(fuzz_mutator SOURCES mutator.cpp PUBLIC triptych_io pugixml::pugixml)
triptych_library(fuzz_entry KIND qt SOURCES fuzzer.cpp PUBLIC fuzz_mutator fuzz_targets)
if(CMAKE_CXX_FLAGS MATCHES fuzzer)
  add_executable(fuzzer $<TARGET_OBJECTS:fuzz_entry>)
  target_link_libraries(fuzzer PRIVATE fuzz_mutator fuzz_targets -fsanitize=fuzzer)
endif()
