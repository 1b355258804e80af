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

# pram_configure(TARGET [OPTIMIZE level]): the settings that all of the project's own targets share.
#
# The level is the -O of a release build. It is 1 unless given, since -O3 takes twice as long to compile, and a
# run spends its time in only a few targets.
function(pram_configure target)
  cmake_parse_arguments(ARG "" "OPTIMIZE" "" OPTIMIZE 1 ${ARGN})
  pram_offer(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                           $<$<CONFIG:Release>:-O${ARG_OPTIMIZE}>)
  if(ARG_OPTIMIZE GREATER 1)  # under the sanitizers, nothing else repays being optimised
    target_compile_options(${target} PRIVATE $<$<CONFIG:Sanitize>:-O1>)
  endif()
  if(ARG_OPTIMIZE STREQUAL 3)
    # GCC stops inlining once a large unit has grown by 40%, and that halves the interpreter's speed.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150>)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${PRAM_WARNINGS_AS_ERRORS}
                                             UNITY_BUILD ${PRAM_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# pram_library(NAME [OPTIMIZE level] SOURCES ... [PUBLIC libraries ...] [PRIVATE libraries ...])
# A library is PUBLIC if this one's headers include its headers.
function(pram_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  pram_configure(${name} ${ARG_UNPARSED_ARGUMENTS})
  if(NOT PROJECT_IS_TOP_LEVEL)  # another project builds only the parts that it links
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# pram_test(NAME SOURCES ... LIBRARIES ... [SLOW patterns ...]): one GoogleTest program. The tests that match a
# pattern run apart, under the label `slow`.
function(pram_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES;SLOW" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE PRAM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  pram_configure(${name} OPTIMIZE g)  # it compiles even faster than -O0
  list(JOIN ARG_SLOW : slow)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1 --gtest_filter=-${slow})
  if(slow)
    add_test(NAME ${name}_slow COMMAND ${name} --gtest_brief=1 --gtest_filter=${slow})
    set_tests_properties(${name}_slow PROPERTIES LABELS slow FAIL_REGULAR_EXPRESSION " 0 tests from")
  endif()
endfunction()
