pram_test(inputs_tests SOURCES data_test.cpp request_test.cpp LIBRARIES pram_request pram_programs pram_simulator)
