pram_library(pram_syntax OPTIMIZE 2
  SOURCES characters.cpp cursor.cpp declarations.cpp expressions.cpp layout.cpp lexer.cpp loops.cpp mistakes.cpp
          parser.cpp render.cpp simple_statements.cpp slashes.cpp statements.cpp suggest.cpp
  PUBLIC pram_headers pram_text
  PRIVATE fmt::fmt)
