# cmake -S . -B build -DCMAKE_PREFIX_PATH=<where Triptych is installed> && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(TriptychExamples CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(Triptych REQUIRED)
foreach(example blend_games generate_levels judge_cards rate_grid step_game)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE Triptych::Triptych)
endforeach()
