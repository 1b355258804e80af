# The root of the tree is on no include path. Each target has a root of its own, in build/layers, which holds only
# a link to `path`. So a file can include from its own folder and from the targets that it links, and no others.
function(pram_offer target scope path)
  set(root ${PROJECT_BINARY_DIR}/layers/${target})
  cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
  cmake_path(GET name PARENT_PATH parent)
  file(REMOVE_RECURSE ${root})
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${path} ${root}/${name} SYMBOLIC)
  target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${root}>)
endfunction()

# CMake would let static libraries link one another in a circle.
if(PROJECT_IS_TOP_LEVEL)
  set_property(GLOBAL PROPERTY GLOBAL_DEPENDS_NO_CYCLES ON)
endif()

# The settings that all of the project's own targets share.
function(pram_configure target)
  pram_offer(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
  # GCC stops inlining once a large unit has grown by 40%, and that halves the interpreter's speed.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150>)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${PRAM_WARNINGS_AS_ERRORS}
                                             UNITY_BUILD ${PRAM_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# pram_library(NAME SOURCES ... [PUBLIC libraries ...] [PRIVATE libraries ...])
function(pram_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  pram_configure(${name})
  if(NOT PROJECT_IS_TOP_LEVEL)  # another project builds only the parts that it links
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# pram_test(NAME SOURCES ... LIBRARIES ...): one GoogleTest program.
function(pram_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE PRAM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Tests spend their time in the libraries, so optimising them would only slow the build.
  target_compile_options(${name} PRIVATE -O0)
  pram_configure(${name})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()
