add_subdirectory(common)
add_subdirectory(render/levels)
