# ./dev fuzz [SECONDS [FUZZER ...]]: runs each fuzzer in turn, under ASan and UBSan, and fails at the first fault.
# The corpus grows in build-fuzz/corpus. An input that shows a fault is left in build-fuzz/faults, and
# `build-fuzz/tests/fuzz/fuzz_NAME FILE` replays it.
seconds=${1:-60}
shift || true
fuzzers=("$@")
((${#fuzzers[@]})) || fuzzers=(parser engine data trace)

need_build_tools
need clang libclang-rt-dev llvm libgtest-dev libgmock-dev python3
configure build-fuzz -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=Fuzz -DPRAM_BUILD_TESTS=ON -DPRAM_LINK_FUZZERS=ON \
  -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
compile build-fuzz "${fuzzers[@]/#/fuzz_}"

# seed_traces FOLDER: the traces are written afresh, so that they follow the format.
seed_traces() {
  build_command
  build/pram run scan --set A=3,1 --trace "$1/ok" >/dev/null
  build/pram run zero-before-use -P 2 --fail 1@3 --trace "$1/failure" >/dev/null
  build/pram run tests/cases/write_rules.pram --set A=1,2 --trace "$1/violation" &>/dev/null || test -s "$1/violation"
}

for fuzzer in "${fuzzers[@]}"; do
  corpus=build-fuzz/corpus/$fuzzer
  mkdir -p "$corpus" build-fuzz/faults
  case $fuzzer in
    parser | engine) seeds=(-dict=tests/fuzz/pram.dict -max_len=2000 tests/cases programs) ;;
    data) seeds=(-max_len=500 tests/fuzz/seeds/data) ;;
    trace) seed_traces "$corpus" && seeds=() ;;
  esac
  "build-fuzz/tests/fuzz/fuzz_$fuzzer" -max_total_time="$seconds" -timeout=20 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
    -artifact_prefix="build-fuzz/faults/$fuzzer-" "$corpus" "${seeds[@]}"
done
