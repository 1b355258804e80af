# cpack reads this once for each format. A .deb depends on the shared libraries; a tarball holds them.
list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build_folder)
if(CPACK_GENERATOR STREQUAL "DEB")
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${build_folder} pramlab debian /)
else()
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${build_folder} pramlab bundle /)
endif()
