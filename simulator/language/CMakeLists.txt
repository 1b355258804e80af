add_subdirectory(syntax)
add_subdirectory(compiler)
