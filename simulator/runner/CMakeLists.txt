pram_library(pram_simulator
  SOURCES definitions.cpp run_text.cpp simulator.cpp
  PUBLIC pram_headers pram_syntax pram_machine
  PRIVATE pram_compiler fmt::fmt)
