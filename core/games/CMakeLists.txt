find_library(GRAPHVIZ_CONTEXT gvc REQUIRED)
find_library(GRAPHVIZ_GRAPH cgraph REQUIRED)

triptych_library(triptych_games
  SOURCES
    graph/game_file.cpp graph/game_graph.cpp graph/graph_json.cpp graph/layout.cpp graph/picture.cpp graph/rule.cpp
    graph/sentences.cpp graph/stand_in.cpp graph/units.cpp
    runtime/behaviour.cpp runtime/body.cpp runtime/solver.cpp runtime/terrain.cpp runtime/world.cpp
    vision/button_log.cpp vision/camera.cpp vision/detector.cpp vision/entities.cpp vision/exact_matcher.cpp
    vision/film.cpp vision/footage.cpp vision/frame_picker.cpp vision/framing.cpp vision/picture_file.cpp
    vision/player.cpp vision/sprites.cpp
    vision/template_matcher.cpp vision/tolerant_matcher.cpp vision/tracker.cpp vision/video.cpp vision/world_map.cpp
    rules/buttons.cpp rules/cma_es.cpp rules/creatures.cpp rules/episode.cpp rules/hypotheses.cpp rules/interactions.cpp
    rules/movement.cpp rules/prediction.cpp rules/rollout.cpp rules/tile_evidence.cpp
    level_model/chunk_sampler.cpp level_model/clustering.cpp level_model/level_model.cpp level_model/sampling.cpp
    learning/cast.cpp learning/filmed_chunks.cpp learning/learn.cpp learning/lesson.cpp learning/naming.cpp
    learning/report.cpp
    expansion/blend.cpp expansion/distance.cpp expansion/edits.cpp expansion/evaluation.cpp expansion/expand.cpp
    expansion/genetic.cpp expansion/invention.cpp expansion/matching.cpp expansion/search.cpp
    editor/exchange.cpp editor/improviser.cpp
  PUBLIC triptych_io triptych_levels
  PRIVATE Eigen3::Eigen opencv_core opencv_imgcodecs opencv_imgproc opencv_videoio ${GRAPHVIZ_CONTEXT} ${GRAPHVIZ_GRAPH})
# Their inner loops are worth vectorising.
set_source_files_properties(vision/exact_matcher.cpp vision/tolerant_matcher.cpp PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
