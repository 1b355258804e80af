configure_everything
compile build
run_tests build
source tools/lint.sh
