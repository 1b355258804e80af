pram_library(pram_analysis OPTIMIZE 2
  SOURCES associativity.cpp budget.cpp classify.cpp evidence.cpp exact.cpp exponential.cpp formulas.cpp
          growth.cpp ladder.cpp least_squares.cpp
          operands.cpp operator_bench.cpp prove.cpp sampler.cpp specification.cpp speedup.cpp
          staircase.cpp sweep.cpp terms.cpp tied_sizes.cpp trend.cpp
  PUBLIC pram_headers pram_simulator
  PRIVATE pram_generate pram_inputs fmt::fmt)
