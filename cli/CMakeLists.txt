pram_require(TBB)
add_subdirectory(framework)

add_executable(pram main.cpp)
pram_configure(pram)
target_link_libraries(pram PRIVATE pram_cli TBB::tbb)
target_compile_definitions(pram PRIVATE PRAM_VERSION="${PROJECT_VERSION}")
set_target_properties(pram PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(LINUX AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")  # a sanitizer has its own operator new
  target_sources(pram PRIVATE large_pages.cpp)
  # Where it can inline them, GCC takes this file's operators for a mismatched pair.
  set_source_files_properties(large_pages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

# Running programs
target_sources(pram PRIVATE catalogue.cpp run.cpp run_json.cpp trace_options.cpp display/listing.cpp
                            display/step_view.cpp display/steps.cpp display/strips.cpp display/summary.cpp
                            display/values.cpp)
target_link_libraries(pram PRIVATE pram_trace)

# Lessons
target_sources(pram PRIVATE explain/explain.cpp explain/lessons.cpp)
pram_embed(pram FUNCTION lesson_files DIRECTORY explain/lessons GLOB *.txt)

# Pictures
target_sources(pram PRIVATE page_file.cpp view.cpp)
target_link_libraries(pram PRIVATE pram_pages pram_trace_reader)

# Costs and proofs
target_sources(pram PRIVATE prove.cpp sweep/charts.cpp sweep/columns.cpp sweep/findings.cpp sweep/for_people.cpp
                            sweep/for_programs.cpp sweep/plot.cpp sweep/study.cpp sweep/sweep.cpp)
target_link_libraries(pram PRIVATE pram_analysis pram_pages pram_native)

# Real kernels
add_subdirectory(native)
target_sources(pram PRIVATE bench.cpp)
target_link_libraries(pram PRIVATE pram_native pram_benchmark)

# The classroom
add_subdirectory(classroom)
target_link_libraries(pram PRIVATE pram_cli_classroom)

# For man and the shells
target_sources(pram PRIVATE shell/complete.cpp shell/manual.cpp)
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET pram POST_BUILD COMMAND pram manual > pram.1 COMMAND gzip -9nf pram.1 BYPRODUCTS pram.1.gz)
endif()
