configure_everything
compile build
run_tests build
source tools/playground.sh
need chromium fonts-dejavu-core
npm test --silent
source tools/lint.sh
