pram_test(machine_tests SOURCES fast_paths_test.cpp machine_test.cpp random_program.cpp LIBRARIES pram_simulator)
