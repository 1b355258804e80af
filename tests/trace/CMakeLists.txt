pram_test(trace_tests
  SOURCES reader_test.cpp recorder_test.cpp
  LIBRARIES pram_trace pram_trace_reader pram_simulator nlohmann_json::nlohmann_json
  SLOW ReaderLimits.Size)
