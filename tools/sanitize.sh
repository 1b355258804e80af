# Runs the tests again under AddressSanitizer and UndefinedBehaviorSanitizer.
need_test_tools
configure build/sanitized -DPRAM_BUILD_TESTS=ON -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_FLAGS="-O1 -g1 -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all"
compile build/sanitized
ulimit -s 65536 # AddressSanitizer makes each stack frame several times larger
run_tests build/sanitized
