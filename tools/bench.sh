# ./dev bench [kernels|simulator] [ARGUMENT ...]: times one suite, or both, beside its peers.
case ${1:-} in
  "") suites=(kernels simulator) ;;
  kernels | simulator) suites=("$1") && shift ;;
  *) echo "usage: ./dev bench [kernels|simulator] [ARGUMENT ...]" >&2 && exit 2 ;;
esac
need_build_tools
configure build -DPRAM_BUILD_BENCHMARKS=ON
compile build "${suites[@]/%/_bench}"
for suite in "${suites[@]}"; do "build/bench/$suite/${suite}_bench" "$@"; done
