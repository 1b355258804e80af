# Shared by ./dev and the scripts beside this one. All progress goes to standard error, so that
# `./dev run ... --json` prints the result alone.

build_packages=(g++ cmake ninja-build libfmt-dev libcli11-dev nlohmann-json3-dev libhwy-dev libtbb-dev
  libtomlplusplus-dev)

# Installs those of the named Debian packages that are missing. Elsewhere CMake finds or fetches the libraries.
need() {
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    "${missing[@]}" >/dev/null
}

need_node() {
  command -v npm >/dev/null || need nodejs npm
}

# configure FOLDER [CMAKE OPTION ...]
configure() {
  local folder=$root/$1 generator=()
  shift
  [[ -f $folder/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >/dev/null
}

# compile FOLDER [TARGET ...]
compile() {
  local folder=$root/$1
  shift
  cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" ${1:+--target "$@"} >&2
}

build_command() {
  need "${build_packages[@]}"
  configure build
  compile build pram
}

need_test_tools() {
  need "${build_packages[@]}" libgtest-dev libgmock-dev libbenchmark-dev python3 git dpkg-dev file lintian man-db zsh fish
  need_node
}

run_tests() {
  ctest --test-dir "$root/$1" --output-on-failure --parallel "$(getconf _NPROCESSORS_ONLN)"
}

# Builds with the tests and benchmarks on, which also gives clang-tidy the commands for every file.
configure_everything() {
  need_test_tools
  configure build -DPRAM_BUILD_TESTS=ON -DPRAM_BUILD_BENCHMARKS=ON -DPRAM_WARNINGS_AS_ERRORS=ON
}

cpp_files() {
  git -C "$root" ls-files --cached --others --exclude-standard '*.cpp' '*.hpp' '*.h' '*.cu'
}

web_files=('{viz,tests/viz}/**/*.{ts,mjs,css}' eslint.config.js)
