# ./run edits this list as its comments say. As it stands, it is for use on Windows and macOS, and not on Linux
name: triptych
channels: [conda-forge, nodefaults]
dependencies:
  # Build. Clang compiles, against GCC's standard library.
  # on Linux: - cxx-compiler
  - clang=22.1
  - clangxx=22.1 # not on Linux
  - lld=22.1 # not on Linux
  - llvm-tools=22.1 # not on Linux
  - cmake>=3.28
  - ninja
  - ccache
  # on Linux: - mold
  # Runtime
  # on Linux: - libtorch=2.14.*=cpu_mkl*
  - libtorch=2.14.*=cpu* # not on Linux
  - qt6-main=6.12
  - libopencv=5.0
  - eigen=5.0
  - fmt
  - nlohmann_json
  - cli11
  - pugixml
  - libhwy # OpenCV brings it there, so not on Linux
  - libzip
  - libpng
  - zlib
  - zstd
  - libgdal-core
  - icu
  # on Linux: - uchardet
  # Type for the window and the cards
  - font-inter
  - font-ttf-noto
  # Tests
  - catch2=3.16
  # Lint. These must be pinned as clang is, or clang-tidy finds no headers.
  # on Linux: - clang-tools=22.1
  # on Linux: - clang-format=22.1
  # on Linux: - shellcheck
