# Every build of the tests compiles the fuzzers, so that they cannot rot. Only `./dev fuzz` links them.
option(PRAM_LINK_FUZZERS "Link the fuzzers with libFuzzer, which needs Clang" OFF)

function(pram_fuzzer name)
  if(PRAM_LINK_FUZZERS)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${name}.cpp)
  endif()
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  pram_configure(fuzz_${name} OPTIMIZE g)
endfunction()

pram_fuzzer(parser pram_syntax)
pram_fuzzer(engine pram_generate pram_programs pram_report pram_simulator pram_trace pram_trace_reader)
pram_fuzzer(data pram_inputs)
pram_fuzzer(trace pram_trace_reader)
