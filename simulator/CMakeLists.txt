pram_require(fmt)

add_library(pram_headers INTERFACE)
target_include_directories(pram_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_subdirectory(text)
add_subdirectory(machine)
add_subdirectory(language)
add_subdirectory(runner)
add_library(pram::simulator ALIAS pram_simulator)
set_target_properties(pram_simulator PROPERTIES EXPORT_NAME simulator)

# The rest serves the command. A project that only links pram::simulator is spared its dependencies.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT PRAM_BUILD_COMMAND)
  return()
endif()
pram_require(nlohmann_json)
add_subdirectory(inputs)
add_subdirectory(report)
add_subdirectory(trace)
add_subdirectory(analysis)
add_subdirectory(request)
add_subdirectory(classroom)
