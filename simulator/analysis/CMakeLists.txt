pram_library(pram_analysis SOURCES classify.cpp evidence.cpp formulas.cpp growth.cpp least_squares.cpp terms.cpp PUBLIC pram_headers PRIVATE fmt::fmt)
