add_subdirectory(common)
add_subdirectory(player)
add_subdirectory(rating)
add_subdirectory(cards)
