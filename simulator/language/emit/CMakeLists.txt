pram_library(pram_emit OPTIMIZE 2
  SOURCES accesses.cpp arrays.cpp assignments.cpp branches.cpp builder.cpp calls.cpp control.cpp cycles.cpp
          emit.cpp expressions.cpp header.cpp masking.cpp numbers.cpp parallel.cpp variables.cpp
  PUBLIC pram_headers pram_check pram_machine
  PRIVATE pram_text fmt::fmt)
