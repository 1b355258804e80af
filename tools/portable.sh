# ./dev portable [gcc|clang|arm ...]: builds and tests with other tools than Debian 12's own, in build-portable.
# It runs on x86-64 Debian, and takes the newer tools from conda-forge.
toolchains=("$@")
((${#toolchains[@]})) || toolchains=(gcc clang arm)
portable=build-portable
strict=(-DPRAM_BUILD_TESTS=ON -DPRAM_WARNINGS_AS_ERRORS=ON)

# use_conda NAME PACKAGE ...: installs them and the libraries, and puts them before the system's.
use_conda() {
  local prefix=$root/$portable/$1-tools
  shift
  if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba: see https://mamba.readthedocs.io" >&2 && exit 2
  fi
  [[ -d $prefix ]] || micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "$@" \
    cmake=4 fmt=12 libhwy=1.4 cli11=2.7 nlohmann_json tbb-devel tomlplusplus
  export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix LDFLAGS=-Wl,-rpath,$prefix/lib
}

# build_and_test NAME [CMAKE OPTION ...]
build_and_test() {
  local folder=$portable/$1
  shift
  # The peers are compiled for a recent processor, and not run.
  configure "$folder" "${strict[@]}" -DPRAM_BUILD_BENCHMARKS=ON -DPRAM_PEER_ARCH=sapphirerapids "$@"
  compile "$folder"
  # A .deb can depend only on Debian's libraries.
  run_tests "$folder" --exclude-regex install_packages
}

test_gcc() {
  use_conda gcc gxx=16 gtest gmock
  export CXX=g++
  build_and_test gcc
}

# The packaged fmt and GoogleTest are compiled for libstdc++, so these come from their sources.
test_clang() {
  use_conda clang clangxx=22 libcxx-devel=22
  export CXX=clang++ CXXFLAGS="-stdlib=libc++ -DFMT_HEADER_ONLY"
  build_and_test clang -DFETCHCONTENT_SOURCE_DIR_GTEST=/usr/src/googletest
}

# unpack_arm_packages FOLDER PACKAGE ...: apt keeps its lists in the folder, so the system stays as it is.
unpack_arm_packages() (
  local folder=$1 package
  shift
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::status=/dev/null
    -o Dir::State::lists="$folder/lists" -o Dir::Cache="$folder")
  mkdir -p "$folder/lists/partial" && cd "$folder"
  "${apt[@]}" update
  "${apt[@]}" download "$@"
  for package in *.deb; do dpkg-deb --extract "$package" .; done
)

test_arm() {
  local libraries=$root/$portable/arm-libraries
  need g++-aarch64-linux-gnu qemu-user
  [[ -d $libraries/usr ]] || unpack_arm_packages "$libraries" libfmt{-dev,9} libhwy{-dev,1} libtomlplusplus{-dev,3} \
    libtbb{-dev,12,malloc2,bind-2-5} libcli11-dev nlohmann-json3-dev libgtest-dev libgmock-dev
  configure $portable/arm "${strict[@]}" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_PREFIX_PATH="$libraries/usr" \
    -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-L;/usr/aarch64-linux-gnu"
  compile $portable/arm kernels_test
  run_tests $portable/arm --tests-regex kernels_test
}

for toolchain in "${toolchains[@]}"; do
  declare -F "test_$toolchain" >/dev/null || { echo "usage: ./dev portable [gcc|clang|arm ...]" >&2 && exit 2; }
done
need_test_tools
for toolchain in "${toolchains[@]}"; do
  ("test_$toolchain")
  echo "$toolchain: passed" >&2
done
