pram_library(pram_request
  SOURCES example.cpp failed_run.cpp option_table.cpp request.cpp
  PUBLIC pram_headers pram_inputs pram_text
  PRIVATE pram_analysis pram_generate pram_report pram_simulator fmt::fmt)
