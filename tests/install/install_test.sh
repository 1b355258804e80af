#!/usr/bin/env bash
# usage: install_test.sh install|packages|fetch SOURCE_FOLDER BUILD_FOLDER
# Takes the project in one of the ways that docs/install.md describes, and uses it away from the checkout.
set -euo pipefail
way=$1 source=$2 build=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

use_command() {
  local pram=$1
  "$pram" --version | grep '^pram [0-9]'
  "$pram" run scan --set A=3,1,7,0 | grep -F '3 4 11 11'
  "$pram" exercise start scan scan.pram
  test -s scan.pram
  "$pram" view reduce -o reduce.html
  grep -q '<script' reduce.html
  rm scan.pram reduce.html
}

check_contents() {
  local share=$1/share
  man -M "$share/man" pram | grep -F 'pram exercise export'
  ls "$share"/{bash-completion/completions/pram,zsh/vendor-completions/_pram,fish/vendor_completions.d/pram.fish}
  diff -r "$source/licences" "$share/doc/pramlab/licences"
  cmp "$source/LICENSE" "$share/doc/pramlab/LICENSE"
  if [[ -f $build/playground.html ]]; then cmp "$build/playground.html" "$share/pramlab/playground.html"; fi
}

# With no build type nothing is optimised, which keeps a build from source short.
use_libraries() {
  cmake -S "$source/tests/install/consumer" -B consumer "$@"
  cmake --build consumer --parallel "$(getconf _NPROCESSORS_ONLN)"
  test "$(consumer/consumer)" = 'kernel 11, simulator 11 in 2 steps'
}

test_install() {
  cmake --install "$build" --prefix installed
  mv installed moved
  check_contents moved
  use_command moved/bin/pram
  use_libraries -DCMAKE_PREFIX_PATH="$scratch/moved"
}

test_packages() {
  cpack --config "$build/CPackConfig.cmake" -B packages
  dpkg-deb --field packages/*.deb Depends | grep libtbb
  dpkg-deb --extract packages/*.deb deb
  lintian --allow-root --fail-on error packages/*.deb
  check_contents deb/usr
  use_command deb/usr/bin/pram

  mkdir tarball
  tar -xf packages/*.tar.gz -C tarball --strip-components=1
  ldd tarball/bin/pram >needed
  grep -q 'libtbb.* => .*/tarball/' needed
  test -z "$(grep ' => ' needed | grep -vE '/tarball/|lib(c|m|gcc_s|stdc\+\+)\.')"
  check_contents tarball
  use_command tarball/bin/pram
}

# The repository is made from the working tree, so that changes are tested before they are committed.
test_fetch() {
  mkdir repository
  cp -r "$source"/{CMakeLists.txt,algorithms,cmake,programs,simulator} repository
  git -C repository init -q -b main
  git -C repository add .
  git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm Snapshot
  # One copy of each kernel shows as much as four.
  use_libraries -DPRAMLAB_URL="file://$scratch/repository" -DCMAKE_CXX_FLAGS="${CXXFLAGS:-} -DHWY_COMPILE_ONLY_STATIC"
}

"test_$way"
