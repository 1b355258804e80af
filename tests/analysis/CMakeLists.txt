pram_test(analysis_tests
  SOURCES associativity_test.cpp classify_test.cpp prove_test.cpp sweep_test.cpp
  LIBRARIES pram_analysis pram_inputs pram_programs
  SLOW Sweep.IsNeverWrong* Classify.IsMostlyRight*)

add_test(NAME analysis_commands COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/commands_test.py $<TARGET_FILE:pram>)
