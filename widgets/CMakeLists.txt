add_subdirectory(common)
add_subdirectory(levels)
add_subdirectory(render/levels)
add_subdirectory(render/cards)
