pram_library(pram_check OPTIMIZE 2
  SOURCES assignments.cpp bounds.cpp calls.cpp check.cpp errors.cpp expressions.cpp flow.cpp flow_graph.cpp
          functions.cpp header.cpp hints.cpp lookup.cpp modules.cpp names.cpp operators.cpp paths.cpp program.cpp
          statements.cpp type_rules.cpp types.cpp
  PUBLIC pram_headers pram_syntax
  PRIVATE pram_text fmt::fmt)
