# Play and analysis. It needs no Qt, so the networks can train where there is none.
triptych_library(triptych_levels
  SOURCES
    definition.cpp definition_reader.cpp fixtures.cpp level.cpp movement.cpp tile.cpp
    map/clip.cpp map/editing.cpp map/id_grid.cpp map/looks.cpp map/map.cpp map/roles.cpp map/shapes.cpp
    edit/excerpt.cpp edit/geometry.cpp edit/layers.cpp edit/objects.cpp edit/strips.cpp edit/terrain.cpp map/auto_rules.cpp
    map/flatten.cpp map/level_builder.cpp map/locks.cpp map/movers.cpp map/properties.cpp
    physics/actor_motion.cpp physics/aids.cpp physics/body.cpp physics/box_motion.cpp physics/course.cpp
    physics/physique.cpp physics/platforms.cpp physics/player_motion.cpp physics/player_moves.cpp physics/world.cpp
    player/practice.cpp player/training_ground.cpp
    rating/assessment.cpp rating/explanation.cpp rating/features.cpp rating/harder_pairs.cpp rating/rating.cpp
    rating/judgement.cpp rating/layout.cpp rating/profile.cpp rating/reasons.cpp rating/whole_level_fit.cpp
    rating/whole_level_model.cpp rating/remembering_rater.cpp rating/statistics.cpp rating/windows.cpp
    solver/solver.cpp
    suggest/aim.cpp suggest/draft.cpp suggest/moves.cpp suggest/props.cpp suggest/repairs.cpp suggest/repertoire.cpp
    suggest/suggestions.cpp suggest/taste.cpp
  PUBLIC triptych_play
  PRIVATE nlohmann_json::nlohmann_json)
set(classic ${PROJECT_SOURCE_DIR}/resources/games/classic.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${classic})
file(READ ${classic} text)
file(CONFIGURE OUTPUT classic_game.h @ONLY CONTENT "inline constexpr const char* kClassicGame = R\"json(@text@)json\";\n")
target_include_directories(triptych_levels PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# A fused multiply-add rounds differently, and a replay must end the same way on every machine.
# Position-independent code would otherwise not inline the small functions that every tick calls.
target_compile_options(triptych_levels PRIVATE -ffp-contract=off $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)

if(TRIPTYCH_NETWORKS_ONLY)
  return()
endif()

triptych_library(triptych_level_games
  SOURCES games/game_library.cpp games/learned_game.cpp
  PUBLIC triptych_game_runtime triptych_levels)

triptych_library(triptych_level_formats
  SOURCES
    formats/infinite_mario.cpp formats/legend.cpp formats/map_file.cpp formats/rated_levels.cpp
    formats/settings_file.cpp formats/text_format.cpp
    formats/common/json_text.cpp formats/common/opened_map.cpp formats/common/references.cpp
    formats/common/rewriting.cpp formats/common/role_guess.cpp
    formats/ldtk/entities.cpp formats/ldtk/links.cpp formats/ldtk/project.cpp formats/ldtk/reader.cpp
    formats/ldtk/neighbours.cpp formats/ldtk/new_level.cpp formats/ldtk/writer.cpp
    formats/settings/settings.cpp formats/settings/sheet.cpp formats/settings/stored_settings.cpp
    formats/tiled/document.cpp formats/tiled/json_to_tree.cpp formats/tiled/layer_data.cpp
    formats/tiled/map_reader.cpp formats/tiled/map_writer.cpp formats/tiled/tilesets.cpp
    formats/tiled/tree_to_json.cpp formats/tiled/xml_text.cpp
    formats/ldtk/fields.cpp formats/ldtk/rules.cpp formats/tiled/new_map.cpp formats/tiled/object_writer.cpp formats/tiled/wang_sets.cpp
    roles/guesses.cpp roles/survey.cpp roles/survey_collision_tiles.cpp roles/survey_layers.cpp roles/survey_markers.cpp
    roles/survey_objects.cpp roles/check_properties.cpp
  PUBLIC triptych_level_games
  PRIVATE triptych_io pugixml::pugixml zstd::libzstd_shared)

triptych_library(triptych_level_generation
  SOURCES
    generate/assembly.cpp generate/chain.cpp generate/examples.cpp generate/fitting.cpp generate/generator.cpp
    generate/likeness.cpp generate/mending.cpp generate/plane.cpp generate/proposals.cpp generate/reading.cpp
    generate/seams.cpp generate/staging.cpp generate/style.cpp generate/task.cpp generate/taste_file.cpp
  PUBLIC triptych_level_formats
  PRIVATE triptych_io)

triptych_library(triptych_generator_trial
  SOURCES generate/trial/baselines.cpp generate/trial/trial.cpp
  PUBLIC triptych_level_generation
  PRIVATE triptych_game_level_model)

triptych_library(triptych_level_project
  SOURCES project/listing.cpp project/report_page.cpp project/summary.cpp project/try_out.cpp
  PUBLIC triptych_level_formats
  PRIVATE triptych_io Qt6::Core)

if(NOT OpenCV_FOUND)
  return()
endif()

triptych_library(triptych_level_evaluation
  SOURCES
    evaluation/arena_checks.cpp
    evaluation/player_checks.cpp evaluation/rater_checks.cpp evaluation/rating_tables.cpp evaluation/regressions.cpp
  PUBLIC triptych_level_formats
  PRIVATE Eigen3::Eigen opencv_core opencv_ml)
