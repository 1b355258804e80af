# cpack reads this once for each format. A .deb depends on the shared libraries; a tarball holds them.
if(CPACK_GENERATOR STREQUAL "TGZ")
  list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build_folder)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${build_folder} pramlab bundle /)
endif()
