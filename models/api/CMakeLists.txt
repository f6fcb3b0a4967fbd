# Apart from the shared library, so that its tests also run under the sanitizers.
add_library(triptych_api_objects OBJECT)
triptych_target(triptych_api_objects
  SOURCES access.cpp assistant.cpp blending.cpp cards.cpp game.cpp level.cpp level_files.cpp play.cpp
  PUBLIC triptych_card_models triptych_exchange triptych_game_explain triptych_level_generation triptych_player
    triptych_rating)

# The installed library. It exports <triptych/*.h> and nothing of the static libraries inside it.
add_library(triptych_api SHARED)
triptych_target(triptych_api SOURCES ${PROJECT_SOURCE_DIR}/core/common/error.cpp PRIVATE triptych_api_objects)
set_target_properties(triptych_api PROPERTIES
  OUTPUT_NAME triptych EXPORT_NAME Triptych LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(triptych_api PRIVATE -fuse-ld=mold LINKER:--exclude-libs,ALL,--no-undefined)
target_compile_features(triptych_api INTERFACE cxx_std_17)
target_include_directories(triptych_api INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include> $<INSTALL_INTERFACE:include>)
# A program built with an older compiler must still load the newer C++ library that this one needs.
target_link_libraries(triptych_api INTERFACE
  $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/triptych/runtime/lib/libstdc++.so.6>)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(TriptychConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS triptych_api EXPORT Triptych LIBRARY DESTINATION lib/triptych)
install(EXPORT Triptych NAMESPACE Triptych:: FILE TriptychConfig.cmake DESTINATION lib/cmake/Triptych)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/TriptychConfigVersion.cmake DESTINATION lib/cmake/Triptych)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/include/ DESTINATION include)
install(DIRECTORY examples DESTINATION share/triptych)
