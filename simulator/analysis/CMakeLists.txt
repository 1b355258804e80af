pram_library(pram_analysis
  SOURCES associativity.cpp budget.cpp classify.cpp evidence.cpp formulas.cpp growth.cpp least_squares.cpp
          operator_bench.cpp prove.cpp sampler.cpp specification.cpp speedup.cpp sweep.cpp terms.cpp
  PUBLIC pram_headers pram_simulator
  PRIVATE pram_generate fmt::fmt)
