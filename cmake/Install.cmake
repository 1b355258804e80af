# What `cmake --install` and `cpack` deliver. docs/install.md describes both.
include(CMakePackageConfigHelpers)

# Appends to the list `result` the targets that these are made of: themselves, and whatever they link.
function(pram_linked_targets result)
  foreach(link IN LISTS ARGN)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" target "${link}")
    if(TARGET "${target}" AND NOT target IN_LIST ${result})
      list(APPEND ${result} ${target})
      get_target_property(links ${target} INTERFACE_LINK_LIBRARIES)
      pram_linked_targets(${result} ${links})
    endif()
  endforeach()
  set(${result} ${${result}} PARENT_SCOPE)
endfunction()

function(pram_install_libraries)
  pram_linked_targets(parts pram_simulator pram_kernels)
  list(FILTER parts INCLUDE REGEX "^pram_")
  install(TARGETS ${parts} EXPORT pram COMPONENT libraries)
  install(DIRECTORY simulator/include/ algorithms/include/ TYPE INCLUDE COMPONENT libraries)

  set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/pram)
  install(EXPORT pram NAMESPACE pram:: FILE pramTargets.cmake DESTINATION ${folder} COMPONENT libraries)
  write_basic_package_version_file(pramConfigVersion.cmake COMPATIBILITY SameMinorVersion)
  install(FILES cmake/pramConfig.cmake ${PROJECT_BINARY_DIR}/pramConfigVersion.cmake
          DESTINATION ${folder} COMPONENT libraries)
endfunction()

# A tarball is for people who cannot install packages, so it brings the shared libraries that `pram` needs.
function(pram_install_bundle)
  install(RUNTIME_DEPENDENCY_SET command_needs PRE_EXCLUDE_REGEXES "^(ld-|lib(c|m|gcc_s|stdc\\+\\+)\\.)"
          LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/pram COMPONENT bundle EXCLUDE_FROM_ALL)
endfunction()

# Debian wants these two under its own names and in its own formats.
function(pram_install_debian_files)
  string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
  file(READ LICENSE licence)
  configure_file(cmake/debian/changelog.in debian/changelog)
  configure_file(cmake/debian/copyright.in debian/copyright)
  set(folder ${PROJECT_BINARY_DIR}/debian)
  install(CODE "execute_process(COMMAND gzip -9nfk [[${folder}/changelog]] COMMAND_ERROR_IS_FATAL ANY)"
          COMPONENT debian EXCLUDE_FROM_ALL)
  install(FILES ${folder}/changelog.gz ${folder}/copyright TYPE DOC COMPONENT debian EXCLUDE_FROM_ALL)
endfunction()

function(pram_install_shell_help)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME command)
  set(share ${CMAKE_INSTALL_DATADIR})
  install(FILES ${PROJECT_BINARY_DIR}/cli/pram.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 OPTIONAL)
  install(FILES cli/shell/pram.bash DESTINATION ${share}/bash-completion/completions RENAME pram)
  install(FILES cli/shell/pram.zsh DESTINATION ${share}/zsh/vendor-completions RENAME _pram)
  install(FILES cli/shell/pram.fish DESTINATION ${share}/fish/vendor_completions.d)
endfunction()

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT command)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT command OPTIONAL)
install(DIRECTORY docs licences DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT command)

if(PRAM_BUILD_COMMAND)
  pram_install_shell_help()
  # It has a compiler of its own, and is here only after `./dev playground`.
  install(FILES ${PROJECT_BINARY_DIR}/playground.html DESTINATION ${CMAKE_INSTALL_DATADIR}/pramlab
          COMPONENT command OPTIONAL)
  set(libraries $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/../${CMAKE_INSTALL_LIBDIR})
  set_target_properties(pram PROPERTIES INSTALL_RPATH "${libraries}/pram;${libraries}")
  if(LINUX AND NOT CMAKE_CROSSCOMPILING)
    install(TARGETS pram RUNTIME_DEPENDENCY_SET command_needs COMPONENT command)
    pram_install_bundle()
  else()
    install(TARGETS pram COMPONENT command)
  endif()
endif()

# An installed pram::simulator finds its dependencies on the system, so it cannot stand on fetched ones.
# Only a fetched library has a target without a namespace.
if(TARGET fmt OR TARGET hwy OR TARGET tbb)
  message(STATUS "fmt, Highway or oneTBB was fetched: only the command will be installed")
else()
  pram_install_libraries()
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_VENDOR "The pramlab contributors")
# Debian requires an address. The project has none, and this domain is reserved for saying so.
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR} <nobody@pramlab.invalid>" CACHE STRING "Who answers for the .deb")
set(CPACK_PACKAGE_DESCRIPTION "Runs textbook pseudocode on a checked PRAM, and counts its work and span.")
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/PackageFormats.cmake)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "checked PRAM simulator for teaching parallel algorithms")
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libhwy-dev, libtbb-dev")
pram_install_debian_files()
include(CPack)
