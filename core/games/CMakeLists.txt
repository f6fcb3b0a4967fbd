# Each uses only those above it, and only learning uses OpenCV.
add_subdirectory(graph)
add_subdirectory(runtime)
add_subdirectory(level_model)
add_subdirectory(expansion)
add_subdirectory(explain)
if(NOT OpenCV_FOUND)
  return()
endif()
add_subdirectory(learning)

add_library(triptych_games INTERFACE)
target_link_libraries(triptych_games INTERFACE triptych_exchange triptych_game_explain triptych_game_learning)
