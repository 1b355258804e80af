add_subdirectory(framework)

add_executable(pram main.cpp)
pram_configure(pram)
target_link_libraries(pram PRIVATE pram_cli)
target_compile_definitions(pram PRIVATE PRAM_VERSION="${PROJECT_VERSION}")
set_target_properties(pram PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Running programs

# Lessons

# Pictures

# Costs and proofs

# Real kernels

# The classroom
