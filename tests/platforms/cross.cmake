# What both cross-builds share: the toolchain's own Clang, with GCC 15's C++ library from the folder CROSS_TOOLS, and
# the target's other libraries in CROSS_LIBRARIES.
foreach(language C CXX)
  set(CMAKE_${language}_COMPILER_TARGET ${triple})
  set(CMAKE_${language}_COMPILER_LAUNCHER ccache)
endforeach()
set(CMAKE_C_COMPILER clang-22 --no-default-config)
set(CMAKE_CXX_COMPILER clang++-22 --no-default-config)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld ${linker_flags}")
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})

list(APPEND CMAKE_FIND_ROOT_PATH $ENV{CROSS_LIBRARIES})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
