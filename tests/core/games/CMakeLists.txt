triptych_library(test_toy_game SOURCES toy_game.cpp PUBLIC triptych_exchange triptych_game_explain)
triptych_test(test_core_games
  SOURCES files_test.cpp released_test.cpp runtime_test.cpp vocabulary_test.cpp
  PRIVATE test_toy_game)
triptych_test(test_game_explain SOURCES explain_test.cpp PRIVATE test_toy_game)
triptych_test(test_game_blends SOURCES expansion_test.cpp sampling_test.cpp PRIVATE test_toy_game)
if(NOT OpenCV_FOUND)
  return()
endif()

triptych_library(test_toy_film
  SOURCES toy_film.cpp toy_recording.cpp
  PUBLIC test_toy_game triptych_game_learning
  PRIVATE opencv_core opencv_imgcodecs opencv_imgproc)
triptych_test(test_game_learning
  SOURCES learning_test.cpp recording_test.cpp rule_learning_test.cpp vision_test.cpp
  PRIVATE test_toy_film)
triptych_test(test_game_discovery SOURCES discovery_test.cpp PRIVATE test_toy_film)
