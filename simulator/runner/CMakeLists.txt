pram_library(pram_simulator
  SOURCES checks.cpp definitions.cpp fault_text.cpp race_text.cpp run_text.cpp simulator.cpp
  PUBLIC pram_headers
  PRIVATE pram_check pram_emit pram_machine pram_syntax pram_text fmt::fmt)
