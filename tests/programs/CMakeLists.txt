pram_test(program_tests
  SOURCES applications_test.cpp claims_test.cpp crashes_test.cpp generate_test.cpp harness.cpp scans_test.cpp
          worked_examples_test.cpp
  LIBRARIES pram_programs pram_generate pram_analysis pram_request pram_simulator
  SLOW Library.HasTheModelWorkAndSpan*)

add_test(NAME tour COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/tour_test.py)
set_tests_properties(tour PROPERTIES LABELS slow ENVIRONMENT PRAM=$<TARGET_FILE:pram>)
