option(PRAM_TEST_PAGES "Test the pages in Chromium, with the command at build/pram" OFF)
if(NOT PRAM_TEST_PAGES)
  return()
endif()

add_test(NAME pages_bundle COMMAND ${PRAM_NPM} run --silent bundle-tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(pages_bundle PROPERTIES FIXTURES_SETUP pages)

file(GLOB files CONFIGURE_DEPENDS *.test.ts)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  add_test(NAME pages_${name} COMMAND ${PRAM_NODE} --test build/viz-tests/${name}.test.js
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(pages_${name} PROPERTIES FIXTURES_REQUIRED pages COST 20)
  if(name MATCHES "^playground")  # it is a build of its own
    set_tests_properties(pages_${name} PROPERTIES LABELS packaging)
  endif()
endforeach()
