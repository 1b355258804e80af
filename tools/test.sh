# ./dev test [CTEST OPTION ...]: builds everything, and runs every test but those of `./dev packaging`.
configure_everything
need chromium fonts-dejavu-core
compile build
run_tests build --label-exclude packaging "$@"
