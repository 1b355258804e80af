pram_library(pram_analysis SOURCES growth.cpp PUBLIC pram_headers PRIVATE fmt::fmt)
