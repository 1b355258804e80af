# Shared by ./dev and the scripts beside this one. All progress goes to standard error, so that
# `./dev run ... --json` prints the result alone.

llvm=22 # its clang-tidy skips system headers, which makes it three times as fast as earlier ones
cores=$(getconf _NPROCESSORS_ONLN)
export CMAKE_GENERATOR=Ninja
# With paths taken from here, all checkouts share one compiler cache.
export CCACHE_BASEDIR=$root

is_installed() {
  [[ $(dpkg-query -W -f='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# Installs those of the named Debian packages that are missing. Elsewhere CMake finds or fetches the libraries.
need() {
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=(env)
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    "${missing[@]}" >/dev/null
}

need_cmake() {
  command -v cmake >/dev/null || need cmake
  local oldest found
  oldest=$(sed -n 's/^cmake_minimum_required(VERSION \(.*\))$/\1/p' "$root/CMakeLists.txt")
  found=$(cmake --version | sed -n 's/^cmake version //p')
  printf '%s\n' "$oldest" "$found" | sort -CV && return 0
  cat >&2 <<TEXT
pramlab needs CMake $oldest or later, and this machine has ${found:-none}. On Ubuntu 22.04:
  sudo apt remove cmake && sudo snap install cmake --classic
Elsewhere, see https://cmake.org/download. Then run this command again.
TEXT
  exit 2
}

need_build_tools() {
  need_cmake
  need g++ ninja-build ccache git libfmt-dev libcli11-dev nlohmann-json3-dev libhwy-dev libtbb-dev
  # Older releases have no package of toml++, and there CMake fetches it.
  if ! is_installed libtomlplusplus-dev && apt-cache show libtomlplusplus-dev &>/dev/null; then
    need libtomlplusplus-dev
  fi
}

need_node() {
  command -v npm >/dev/null || need nodejs npm
}

# configure FOLDER [CMAKE OPTION ...]
configure() {
  local folder=$root/$1
  shift
  cmake -S "$root" -B "$folder" --log-level=WARNING -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache)" "$@" >/dev/null
}

# compile FOLDER [TARGET ...]
compile() {
  local folder=$root/$1
  shift
  cmake --build "$folder" --parallel "$cores" ${1:+--target "$@"} >&2
}

build_command() {
  need_build_tools
  configure build
  compile build pram
}

need_test_tools() {
  need_build_tools
  need libgtest-dev libgmock-dev python3 man-db zsh fish
  need_node
}

# run_tests FOLDER [CTEST OPTION ...]
run_tests() {
  ctest --test-dir "$root/$1" --output-on-failure --no-tests=error --parallel "$cores" "${@:2}"
}

# Builds with the tests and benchmarks on, which also gives clang-tidy the commands for every file.
configure_everything() {
  need_test_tools
  configure build -DPRAM_BUILD_TESTS=ON -DPRAM_TEST_PAGES=ON -DPRAM_BUILD_BENCHMARKS=ON -DPRAM_WARNINGS_AS_ERRORS=ON
}

cpp_files() {
  git -C "$root" ls-files --cached --others --exclude-standard '*.cpp' '*.hpp' '*.h' '*.cu'
}

web_files=('{viz,tests/viz}/**/*.{ts,mjs,css}' eslint.config.js)
