# Makes a .deb and a tarball in build/packages, with the viewer in them.
need dpkg-dev file
need_node
build_command
cpack --config build/CPackConfig.cmake -B build/packages
