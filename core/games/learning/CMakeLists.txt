triptych_library(triptych_game_learning
  SOURCES
    vision/button_log.cpp vision/camera.cpp vision/detector.cpp vision/entities.cpp vision/exact_matcher.cpp
    vision/film.cpp vision/footage.cpp vision/frame_picker.cpp vision/framing.cpp vision/motion.cpp
    vision/doubts.cpp vision/lattice.cpp vision/screen.cpp vision/picture_file.cpp vision/player.cpp vision/sheet.cpp vision/sprites.cpp vision/template_matcher.cpp
    vision/tick_rate.cpp vision/timing.cpp vision/tolerant_matcher.cpp vision/tracker.cpp vision/video.cpp
    vision/world_map.cpp
    discovery/anchors.cpp discovery/discoverer.cpp discovery/figure.cpp discovery/grid.cpp discovery/mosaic.cpp
    discovery/scroller.cpp discovery/spotter.cpp discovery/status_bar.cpp discovery/surprise.cpp
    discovery/take_reader.cpp discovery/tileset.cpp
    carry_edits.cpp lesson_file.cpp replay.cpp rules/inferred_buttons.cpp
    rules/buttons.cpp rules/cma_es.cpp rules/creatures.cpp rules/episode.cpp rules/hypotheses.cpp rules/interactions.cpp
    rules/movement.cpp rules/prediction.cpp rules/rollout.cpp rules/tile_evidence.cpp
    rules/combat.cpp rules/fates.cpp rules/feats.cpp rules/habits.cpp rules/harm.cpp rules/interaction_rules.cpp rules/likely.cpp
    rules/observer.cpp rules/power_ups.cpp rules/rulebook.cpp rules/symptoms.cpp rules/thing_scores.cpp rules/trail.cpp
    cast.cpp filmed_chunks.cpp learn.cpp lesson.cpp naming.cpp report.cpp
  PUBLIC triptych_game_level_model
  PRIVATE Eigen3::Eigen opencv_core opencv_imgcodecs opencv_imgproc opencv_videoio)
# Their inner loops are worth vectorising.
set_source_files_properties(vision/exact_matcher.cpp vision/tolerant_matcher.cpp PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
