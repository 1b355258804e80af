# Makes a .deb and a tarball in build/packages, with the viewer and the playground in them.
need dpkg-dev file
source tools/playground.sh
build_command
cpack --config build/CPackConfig.cmake -B build/packages
