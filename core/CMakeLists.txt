# What every layer uses. It needs nothing but the standard library and fmt.
triptych_library(triptych_common
  SOURCES common/error.cpp common/job.cpp common/precompiled.cpp common/random.cpp common/system.cpp
  PUBLIC fmt::fmt)
target_include_directories(triptych_common PUBLIC ${PROJECT_SOURCE_DIR} include)

add_subdirectory(play)
add_subdirectory(levels)
if(TRIPTYCH_NETWORKS_ONLY)
  return()
endif()
add_subdirectory(io)
add_subdirectory(cards)
add_subdirectory(games)
add_subdirectory(exchange)
add_subdirectory(web)
