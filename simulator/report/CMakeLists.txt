pram_library(pram_report
  SOURCES data_json.cpp quoting.cpp result_json.cpp
  PUBLIC pram_headers pram_simulator nlohmann_json::nlohmann_json
  PRIVATE pram_syntax fmt::fmt)
