triptych_library(triptych_game_level_model
  SOURCES chunk_sampler.cpp clustering.cpp faces.cpp level_model.cpp needs.cpp route.cpp trial.cpp sampling.cpp
  PUBLIC triptych_game_runtime
  PRIVATE Eigen3::Eigen)
