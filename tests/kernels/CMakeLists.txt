pram_require(TBB)

pram_test(kernels_test
  SOURCES arrays.cpp list_rank_test.cpp move_test.cpp recurrence_test.cpp scan_test.cpp threads_test.cpp
  LIBRARIES pram_benchmark TBB::tbb)

if(PRAM_BUILD_COMMAND)
  pram_test(native_test SOURCES native_test.cpp LIBRARIES pram_native pram_programs pram_generate)
endif()

if(PRAM_BUILD_CUDA)
  add_executable(cuda_test cuda_test.cu)
  target_link_libraries(cuda_test PRIVATE pram::kernels_cuda)
  add_test(NAME cuda_test COMMAND cuda_test)
endif()
