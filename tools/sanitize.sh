# ./dev sanitize [all]: runs the tests again under AddressSanitizer and UndefinedBehaviorSanitizer. Those with the
# label `slow` take the same paths as the others, many times over, and run only with `all`.
case ${1:-} in
  "") left_out='slow|packaging' ;;
  all) left_out=packaging ;;
  *) echo "usage: ./dev sanitize [all]" >&2 && exit 2 ;;
esac
need_test_tools
need "clang-$llvm" "libclang-rt-$llvm-dev" "llvm-$llvm"
# Clang compiles this in about half of GCC's time, and can leave out what sanitize-ignore.txt names.
flags=(-w -g1 -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all
  -fsanitize-address-use-after-return=never -fsanitize-ignorelist="$root/tools/sanitize-ignore.txt")
CXX=clang++-$llvm configure build/sanitize -DPRAM_BUILD_TESTS=ON -DCMAKE_BUILD_TYPE=Sanitize \
  -DCMAKE_CXX_FLAGS="${flags[*]}"
compile build/sanitize
ulimit -s 65536 # AddressSanitizer makes each stack frame several times larger
run_tests build/sanitize --label-exclude "$left_out"
