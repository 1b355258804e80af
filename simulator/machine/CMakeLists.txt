pram_library(pram_machine OPTIMIZE 3
  SOURCES affine.cpp arrays.cpp cells.cpp code.cpp collisions.cpp column_facts.cpp conflicts.cpp control.cpp
          crashes.cpp endless.cpp frames.cpp in_turn.cpp interpret.cpp loops.cpp memory.cpp observer_feed.cpp
          overlay.cpp plan.cpp plan_run.cpp pool.cpp races.cpp solo.cpp spawned_calls.cpp starting.cpp statements.cpp
          steps.cpp strands.cpp symbols.cpp tally.cpp tasks.cpp value.cpp writes.cpp
  PUBLIC pram_headers
  PRIVATE fmt::fmt)
# Fused multiply-adds would make real results depend on the host.
target_compile_options(pram_machine PRIVATE -ffp-contract=off -fno-trapping-math -fno-math-errno)
# Packing the two words of a Lanes into one vector makes the next instruction wait for its own operands.
target_compile_options(pram_machine PRIVATE -fno-tree-slp-vectorize)
