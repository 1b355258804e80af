# Runs the threaded kernels under ThreadSanitizer. Scalar code lets it see each load and store.
need_build_tools
need libgtest-dev libgmock-dev
configure build/races -DPRAM_BUILD_TESTS=ON -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_FLAGS="-O1 -g1 -fsanitize=thread -DHWY_COMPILE_ONLY_SCALAR"
compile build/races kernels_test
TSAN_OPTIONS=halt_on_error=1 build/races/tests/kernels/kernels_test --gtest_brief=1 --gtest_filter='Threads.*:*PastTheCache*'
