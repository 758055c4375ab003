add_subdirectory(compute)
add_subdirectory(minimal)
add_subdirectory(triangle)
add_subdirectory(upright)
