# pram_embed(TARGET FUNCTION name DIRECTORY folder [GLOB patterns ...] [FILES paths ...])
#
# Compiles files into TARGET, and defines `std::span<const pram::EmbeddedFile> name()` in namespace pram, which
# the target declares for itself (see programs/embedded.hpp). GLOB searches the folder and those below it. FILES
# are relative to the folder, and may be the outputs of other commands. The table is sorted by relative path.
#
# The files become string literals in a constant table, which costs nothing at start-up and compiles far faster
# than an array of numbers.
function(pram_embed target)
  cmake_parse_arguments(ARG "" "FUNCTION;DIRECTORY" "GLOB;FILES" ${ARGN})
  cmake_path(ABSOLUTE_PATH ARG_DIRECTORY NORMALIZE)
  set(names ${ARG_FILES})
  foreach(pattern IN LISTS ARG_GLOB)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${ARG_DIRECTORY} ${ARG_DIRECTORY}/${pattern})
    list(APPEND names ${found})
  endforeach()
  list(SORT names)
  list(TRANSFORM names PREPEND ${ARG_DIRECTORY}/ OUTPUT_VARIABLE paths)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${ARG_FUNCTION}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${ARG_FUNCTION} -DDIRECTORY=${ARG_DIRECTORY} "-DNAMES=${names}"
            -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding ${ARG_FUNCTION}"
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  target_link_libraries(${target} PRIVATE pram_embedded)
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# The build runs this file as a script, to write the table.
if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  list(LENGTH NAMES count)
  file(WRITE ${OUTPUT} "#include <array>\n\n#include \"programs/embedded.hpp\"\n\nnamespace pram {\n"
                       "constexpr std::array<EmbeddedFile, ${count}> ${FUNCTION}_table{{\n")
  foreach(name IN LISTS NAMES)
    file(SIZE ${DIRECTORY}/${name} size)
    file(READ ${DIRECTORY}/${name} bytes HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
    file(APPEND ${OUTPUT} "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(APPEND ${OUTPUT} "}};\nstd::span<const EmbeddedFile> ${FUNCTION}() { return ${FUNCTION}_table; }\n"
                        "}  // namespace pram\n")
endif()
