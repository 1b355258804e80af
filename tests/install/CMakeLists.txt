foreach(way install packages fetch)
  add_test(NAME install_${way}
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(install_${way} PROPERTIES LABELS packaging RESOURCE_LOCK install
                       ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endforeach()

# Never built here: it gives clang-tidy the command for the file.
add_executable(consumer EXCLUDE_FROM_ALL consumer/main.cpp)
target_link_libraries(consumer PRIVATE pram::simulator pram::kernels)
