triptych_library(fuzz_targets
  SOURCES card_targets.cpp level_targets.cpp targets.cpp
  PUBLIC test_support triptych_cards triptych_level_formats)
triptych_library(fuzz_other_targets KIND qt SOURCES other_targets.cpp PUBLIC fuzz_targets triptych_studio)
target_link_libraries(fuzz_targets PUBLIC fuzz_other_targets)

triptych_test(test_fuzz_corpus SOURCES replay_test.cpp PRIVATE fuzz_targets)

# Only the address preset has libFuzzer. Every build compiles the entry point, so that it meets the linter.
triptych_library(fuzz_entry SOURCES fuzzer.cpp PUBLIC fuzz_targets)
if(CMAKE_CXX_FLAGS MATCHES fuzzer)
  add_executable(fuzzer $<TARGET_OBJECTS:fuzz_entry>)
  target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()
