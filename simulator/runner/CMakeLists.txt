pram_library(pram_simulator
  SOURCES definitions.cpp run_text.cpp simulator.cpp
  PUBLIC pram_headers
  PRIVATE pram_compiler pram_machine pram_syntax fmt::fmt)
