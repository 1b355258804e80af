pram_library(pram_compiler OPTIMIZE 2
  SOURCES accesses.cpp arrays.cpp assignments.cpp builder.cpp calls.cpp control.cpp expressions.cpp fault_text.cpp
          functions.cpp header.cpp lowering.cpp modules.cpp names.cpp numbers.cpp operators.cpp parallel.cpp
          refusal.cpp routines.cpp
  PUBLIC pram_headers
  PRIVATE pram_syntax pram_machine fmt::fmt)
