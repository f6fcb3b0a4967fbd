name: triptych
channels: [conda-forge, nodefaults]
dependencies:
  # Build
  - cxx-compiler
  - cmake>=3.28
  - ninja
  - ccache
  - mold
  # Runtime
  - libtorch=2.14.*=cpu_mkl*
  - qt6-main=6.12
  - libopencv=5.0
  - eigen=5.0
  - nlohmann_json
  - cli11
  - pugixml
  - libzip
  - zlib
  - zstd
  - graphviz
  # Type for the window and the cards
  - font-inter
  - font-ttf-noto
  # Tests
  - catch2=3.16
  # Lint. The three clang packages must be pinned alike, or clang-tidy finds no headers.
  - clang=22.1
  - clang-tools=22.1
  - clang-format=22.1
  - shellcheck
