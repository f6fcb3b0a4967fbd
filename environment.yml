name: triptych
channels: [conda-forge, nodefaults]
dependencies:
  # Build. Clang compiles, against GCC's standard library.
  - cxx-compiler
  - clang=22.1
  - cmake>=3.28
  - ninja
  - ccache
  - mold
  # Runtime
  - libtorch=2.14.*=cpu_mkl*
  - qt6-main=6.12
  - libopencv=5.0
  - eigen=5.0
  - fmt
  - nlohmann_json
  - cli11
  - pugixml
  - libzip
  - libpng
  - zlib
  - zstd
  - libgdal-core
  - icu
  - uchardet
  # Type for the window and the cards
  - font-inter
  - font-ttf-noto
  # Tests
  - catch2=3.16
  # Lint. These must be pinned as clang is, or clang-tidy finds no headers.
  - clang-tools=22.1
  - clang-format=22.1
  - shellcheck
