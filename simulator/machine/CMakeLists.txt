pram_library(pram_machine OPTIMIZE 3
  SOURCES arrays.cpp cells.cpp code.cpp collisions.cpp control.cpp crashes.cpp frames.cpp interpret.cpp lines.cpp
          loops.cpp memory.cpp plan.cpp plan_run.cpp pool.cpp referee.cpp starting.cpp statements.cpp steps.cpp
          symbols.cpp tally.cpp traits.cpp value.cpp witness.cpp writes.cpp
  PUBLIC pram_headers
  PRIVATE fmt::fmt)
# Fused multiply-adds would make real results depend on the host.
target_compile_options(pram_machine PRIVATE -ffp-contract=off -fno-trapping-math -fno-math-errno)
# Packing the two words of a Lanes into one vector makes the next instruction wait for its own operands.
target_compile_options(pram_machine PRIVATE -fno-tree-slp-vectorize)
