# Finds LibTorch, for the CPU or for CUDA, as the target `torch`. LibTorch's own package file would demand the whole
# CUDA toolkit, though nothing here is compiled for a GPU.
find_path(LibTorch_INCLUDE_DIR torch/headeronly/version.h)
foreach(part torch torch_cpu c10)
  find_library(LibTorch_${part} ${part})
endforeach()

if(LibTorch_INCLUDE_DIR)
  file(READ ${LibTorch_INCLUDE_DIR}/torch/headeronly/version.h text)
  string(REGEX MATCH "\"([0-9]+\\.[0-9]+\\.[0-9]+)" LibTorch_VERSION "${text}")
  set(LibTorch_VERSION ${CMAKE_MATCH_1})
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibTorch
  REQUIRED_VARS LibTorch_torch LibTorch_torch_cpu LibTorch_c10 LibTorch_INCLUDE_DIR
  VERSION_VAR LibTorch_VERSION)
if(NOT LibTorch_FOUND)
  return()
endif()

add_library(torch INTERFACE IMPORTED)
target_include_directories(torch INTERFACE ${LibTorch_INCLUDE_DIR} ${LibTorch_INCLUDE_DIR}/torch/csrc/api/include)
# No symbol of libtorch itself is used, but loading it is what loads the CUDA backend.
if(LINUX)
  target_link_libraries(torch INTERFACE -Wl,--push-state,--no-as-needed ${LibTorch_torch} -Wl,--pop-state)
endif()
target_link_libraries(torch INTERFACE ${LibTorch_torch_cpu} ${LibTorch_c10})
