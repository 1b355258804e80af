pram_library(pram_request
  SOURCES example.cpp option_table.cpp refusal.cpp request.cpp
  PUBLIC pram_headers pram_inputs
  PRIVATE pram_analysis pram_generate $<TARGET_NAME_IF_EXISTS:pram_simulator> fmt::fmt)
