if(NOT TARGET triptych_api_objects) # The library is built only on Linux.
  return()
endif()

triptych_test(test_api SOURCES cards_test.cpp games_test.cpp levels_test.cpp PRIVATE triptych_api_objects)
add_dependencies(test_api triptych)
