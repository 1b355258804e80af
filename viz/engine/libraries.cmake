# Run after project(), in the WebAssembly build alone. It takes the header-only libraries from a folder of links
# to the system's copies: /usr/include itself would bring in the wrong C library.
set(links ${CMAKE_BINARY_DIR}/libraries)
file(MAKE_DIRECTORY ${links})

function(pram_link_headers package target folder)
  find_path(${package}_HEADERS ${folder} PATHS /usr/include /usr/local/include NO_DEFAULT_PATH
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${package}_HEADERS}/${folder} ${links}/${folder} SYMBOLIC)
  # FetchContent looks here first, and so takes the package as found.
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake "")
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config-version.cmake "set(PACKAGE_VERSION_COMPATIBLE ON)")
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${links})
endfunction()

pram_link_headers(fmt fmt::fmt fmt)
pram_link_headers(nlohmann_json nlohmann_json::nlohmann_json nlohmann)
pram_link_headers(tomlplusplus tomlplusplus::tomlplusplus toml++)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

add_compile_options(-fwasm-exceptions -msimd128)
add_link_options(-fwasm-exceptions -msimd128)
