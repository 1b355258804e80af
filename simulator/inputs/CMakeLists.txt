pram_library(pram_generate
  SOURCES generate.cpp generate_kinds.cpp generate_text.cpp
  PUBLIC pram_headers
  PRIVATE pram_simulator fmt::fmt)
