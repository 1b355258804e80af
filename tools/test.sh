configure_everything
compile build
ctest --test-dir build --output-on-failure --parallel "$(getconf _NPROCESSORS_ONLN)"
source tools/lint.sh
