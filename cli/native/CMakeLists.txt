pram_library(pram_native OPTIMIZE 3
  SOURCES finished_run.cpp native.cpp rearrangements.cpp recurrences.cpp scans.cpp trial.cpp
  PUBLIC pram_simulator
  PRIVATE pram_benchmark pram_text fmt::fmt)
# The kernels read a real array's words where they lie.
target_compile_options(pram_native PRIVATE -fno-strict-aliasing)
