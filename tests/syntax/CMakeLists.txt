pram_test(syntax_test SOURCES grammar_test.cpp mistakes_test.cpp tree.cpp LIBRARIES pram_syntax SLOW Limits.Nesting)
