find_package(Catch2 3 REQUIRED)
include(Catch)

if(TRIPTYCH_NETWORKS_ONLY)
  add_subdirectory(models/networks)
  return()
endif()

triptych_library(test_support
  SOURCES support/files.cpp support/program.cpp
  PUBLIC Catch2::Catch2 triptych_io
  PRIVATE Qt6::Core)

add_library(sanitizer_options OBJECT support/sanitizer_options.cpp)
target_link_libraries(test_support INTERFACE $<$<CONFIG:Sanitize>:$<TARGET_OBJECTS:sanitizer_options>>)
add_dependencies(test_support sanitizer_options)

add_custom_target(test_programs)

# triptych_test(NAME [KIND plain|qt|torch] SOURCES ... [PRIVATE ...]). Tests of kind qt get an offscreen QApplication.
# Those that call runTriptych() also need add_dependencies(NAME triptych).
function(triptych_test name)
  add_executable(${name})
  add_dependencies(test_programs ${name})
  triptych_target(${name} ${ARGN})
  if(qt IN_LIST ARGN)
    target_link_libraries(${name} PRIVATE test_gui_main)
  else()
    target_link_libraries(${name} PRIVATE test_support Catch2::Catch2WithMain)
  endif()
  catch_discover_tests(${name} DISCOVERY_MODE PRE_TEST TEST_PREFIX "${name}: ")
endfunction()

if(TRIPTYCH_HEADLESS)
  set(folders core/cards core/games core/generate core/io core/levels models/vectors)
  if(LibTorch_FOUND AND OpenCV_FOUND)
    list(APPEND folders models/cards models/networks models/player models/rating)
  endif()
  foreach(folder IN LISTS folders)
    add_subdirectory(${folder})
  endforeach()
  return()
endif()

triptych_library(test_gui_main KIND qt
  SOURCES support/gui_main.cpp
  PUBLIC test_support triptych_widgets_common Qt6::Test)
foreach(program triptych triptych-bench triptych-lab)
  target_link_libraries(${program} PRIVATE $<$<CONFIG:Sanitize>:$<TARGET_OBJECTS:sanitizer_options>>)
  add_dependencies(${program} sanitizer_options)
endforeach()

# Every folder that mirrors a part of the source declares its own tests.
file(GLOB suites CONFIGURE_DEPENDS */*/CMakeLists.txt fuzz/CMakeLists.txt)
if(NOT LINUX) # The rest drive Linux's programs, shell and folders.
  file(GLOB suites CONFIGURE_DEPENDS core/*/CMakeLists.txt models/*/CMakeLists.txt)
endif()
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
