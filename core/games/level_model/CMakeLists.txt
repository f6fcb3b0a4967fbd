triptych_library(triptych_game_level_model
  SOURCES
    chunk_fitting.cpp chunk_sampler.cpp clustering.cpp course.cpp faces.cpp imagined_world.cpp kit.cpp
    level_model.cpp needs.cpp one_screen.cpp plot.cpp rehearsal.cpp route.cpp sampling.cpp set_pieces.cpp trial.cpp
  PUBLIC triptych_game_runtime
  PRIVATE Eigen3::Eigen)
