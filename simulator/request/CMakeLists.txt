pram_library(pram_request
  SOURCES example.cpp option_table.cpp refusal.cpp request.cpp
  PUBLIC pram_headers pram_inputs
  PRIVATE pram_analysis pram_generate pram_simulator fmt::fmt)
