# Sets PRAM_HAS_PAGES. Without Node or its packages the build goes on, and only the HTML pages are missing.
function(pram_install_packages)
  set(PRAM_HAS_PAGES OFF CACHE INTERNAL "")
  if(NOT PRAM_NODE OR NOT PRAM_NPM)
    message(STATUS "Node.js was not found, so `pram view` and `pram sweep --html` will be unavailable")
    return()
  endif()
  set(lock ${PROJECT_SOURCE_DIR}/package-lock.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lock})
  if(${lock} IS_NEWER_THAN ${PROJECT_SOURCE_DIR}/node_modules/.package-lock.json)
    execute_process(COMMAND ${PRAM_NPM} ci --include=dev --ignore-scripts --no-audit --no-fund --fetch-retries=1
                    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE log)
    if(failed)
      message(WARNING "`npm ci` failed, so `pram view` and `pram sweep --html` will be unavailable:\n${log}")
      return()
    endif()
  endif()
  set(PRAM_HAS_PAGES ON CACHE INTERNAL "")
endfunction()

# pram_page(NAME OUTPUT [ENGINE]): bundles one page.
function(pram_page name output)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/viz/*.ts ${PROJECT_SOURCE_DIR}/viz/*.css
       ${PROJECT_SOURCE_DIR}/viz/*.mjs ${PROJECT_SOURCE_DIR}/licences/*.txt)
  set(script ${PROJECT_SOURCE_DIR}/viz/build.mjs)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${PRAM_NODE} ${script} ${name} ${output} ${ARGN}
    DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/package-lock.json ${ARGN}
    COMMENT "Bundling the ${name} page"
    VERBATIM)
endfunction()

find_program(PRAM_NODE node)
find_program(PRAM_NPM npm)
pram_install_packages()

set(engine_libraries pram_classroom pram_programs pram_report pram_request pram_trace)
if(EMSCRIPTEN)
  add_subdirectory(engine)
  return()
endif()

set(pages)
if(PRAM_HAS_PAGES)
  foreach(name viewer sweep)
    pram_page(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.html)
    list(APPEND pages ${name}.html)
  endforeach()
endif()

pram_library(pram_pages SOURCES pages/pages.cpp PRIVATE nlohmann_json::nlohmann_json)
pram_embed(pram_pages FUNCTION page_templates DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} FILES ${pages})

# Never built: it tells clang-tidy and editors how the WebAssembly entry point compiles.
add_library(pram_engine_source OBJECT EXCLUDE_FROM_ALL engine/engine.cpp)
target_link_libraries(pram_engine_source PRIVATE ${engine_libraries})
pram_configure(pram_engine_source)
