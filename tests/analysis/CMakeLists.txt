pram_test(analysis_tests SOURCES classify_test.cpp LIBRARIES pram_analysis)
