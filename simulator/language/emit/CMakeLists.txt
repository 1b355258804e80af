pram_library(pram_emit
  SOURCES accesses.cpp arrays.cpp assignments.cpp builder.cpp calls.cpp control.cpp emit.cpp expressions.cpp
          header.cpp numbers.cpp parallel.cpp variables.cpp
  PUBLIC pram_headers pram_check pram_machine
  PRIVATE pram_text fmt::fmt)
