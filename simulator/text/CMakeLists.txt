pram_library(pram_text
  SOURCES characters.cpp words.cpp
  PUBLIC pram_headers)
