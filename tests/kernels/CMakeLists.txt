pram_require(TBB)

pram_test(kernels_test
  SOURCES arrays.cpp list_rank_test.cpp move_test.cpp recurrence_test.cpp scan_test.cpp threads_test.cpp
  LIBRARIES pram_benchmark TBB::tbb)

pram_test(native_test SOURCES native_test.cpp LIBRARIES pram_native pram_programs pram_generate)
