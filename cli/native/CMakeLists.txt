pram_library(pram_native
  SOURCES finished_run.cpp native.cpp rearrangements.cpp recurrences.cpp scans.cpp trial.cpp
  PUBLIC pram_simulator
  PRIVATE pram_benchmark fmt::fmt)
# The kernels read a real array's words where they lie.
target_compile_options(pram_native PRIVATE -fno-strict-aliasing)
