pram_require(fmt hwy TBB)
if(NOT TARGET hwy::hwy_contrib)
  add_library(hwy::hwy_contrib ALIAS hwy_contrib)
endif()

add_executable(kernels_bench main.cpp peers.cpp)
pram_configure(kernels_bench OPTIMIZE 3)
target_link_libraries(kernels_bench PRIVATE pram_benchmark fmt::fmt hwy::hwy hwy::hwy_contrib TBB::tbb)
# Highway 1.0 refuses to set up dynamic dispatch where -march is better than its best target, and the peers use none.
target_compile_definitions(kernels_bench PRIVATE HWY_COMPILE_ONLY_STATIC)
# The peers get every advantage; the kernels are the ones that ship.
set(PRAM_PEER_ARCH native CACHE STRING "The -march of the peers in kernels_bench")
set_source_files_properties(peers.cpp PROPERTIES
  COMPILE_OPTIONS "-march=${PRAM_PEER_ARCH};-fopenmp-simd;-ffp-contract=fast;-fno-strict-aliasing")
# Clang does not vectorise an OpenMP scan, and warns of it.
target_compile_options(kernels_bench PRIVATE $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>)
