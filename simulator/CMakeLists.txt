pram_require(fmt nlohmann_json)

add_library(pram_headers INTERFACE)
target_include_directories(pram_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_subdirectory(machine)
add_subdirectory(language)
add_subdirectory(runner)
add_subdirectory(inputs)
add_subdirectory(report)
add_subdirectory(trace)
add_subdirectory(analysis)
add_subdirectory(request)
add_subdirectory(classroom)
