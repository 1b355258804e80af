pram_require(hwy TBB)
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()

pram_library(pram_kernels OPTIMIZE 3
  SOURCES arguments.cpp enumerate.cpp list_rank.cpp memory.cpp modular_recurrence.cpp radix_sort.cpp
          recurrence.cpp scan.cpp scheduler.cpp segmented_scan.cpp sort_keys.cpp split.cpp targets.cpp threads.cpp
          tiles.cpp
  PRIVATE hwy::hwy TBB::tbb)
add_library(pram::kernels ALIAS pram_kernels)
set_target_properties(pram_kernels PROPERTIES EXPORT_NAME kernels POSITION_INDEPENDENT_CODE ON)
target_include_directories(pram_kernels PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# Highway includes each of these files again for each instruction set.
set_target_properties(pram_kernels PROPERTIES UNITY_BUILD OFF)
# Each target is another copy of every kernel to compile. The bits below HWY_AVX3 are its successors, which
# targets.cpp never chooses; SSSE3 adds only processors from before 2010; and the scalable vectors of SVE and RISC-V
# cannot be members of a struct.
target_compile_definitions(pram_kernels PRIVATE
  "HWY_DISABLED_TARGETS=((HWY_AVX3-1)|HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# With a sanitizer's checks, these take longer to optimise than their tests take to run.
target_compile_options(pram_kernels PRIVATE $<$<CONFIG:Sanitize>:-O0>)
# Kernels that only move elements treat them all as unsigned integers. A multiply and an add that the compiler
# fused in one copy of a loop and not in another would make a result depend on alignment.
target_compile_options(pram_kernels PRIVATE -fno-strict-aliasing -ffp-contract=off)
# A plain scan's loop is short enough that its tests for streaming and exclusion cost a quarter of its time,
# unless the compiler makes a loop for each case.
set_source_files_properties(scan.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:--param=max-unswitch-insns=130>)
# ThreadSanitizer cannot see inside the system's oneTBB, so it would misjudge the half that is in headers.
set_source_files_properties(scheduler.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread)

pram_library(pram_benchmark OPTIMIZE 3
  SOURCES benchmark/measure.cpp benchmark/stopwatch.cpp benchmark/workloads.cpp
  PUBLIC pram_kernels)
# A workload reads one array as words, links or floats.
target_compile_options(pram_benchmark PRIVATE -fno-strict-aliasing)
