add_subdirectory(syntax)
add_subdirectory(check)
add_subdirectory(emit)
