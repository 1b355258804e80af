# Tests what users are handed: the playground, the packages, and each other way of installing.
configure_everything
need chromium fonts-dejavu-core dpkg-dev file lintian
compile build pram
source tools/playground.sh
run_tests build --label-regex packaging
