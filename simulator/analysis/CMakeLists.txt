pram_library(pram_analysis
  SOURCES budget.cpp classify.cpp evidence.cpp formulas.cpp growth.cpp least_squares.cpp sampler.cpp speedup.cpp
          sweep.cpp terms.cpp
  PUBLIC pram_headers $<TARGET_NAME_IF_EXISTS:pram_simulator>
  PRIVATE pram_generate fmt::fmt)
