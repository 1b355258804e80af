pram_library(pram_generate OPTIMIZE 2
  SOURCES generate.cpp generate_kinds.cpp
  PUBLIC pram_headers
  PRIVATE pram_simulator pram_syntax pram_text fmt::fmt)

pram_library(pram_inputs OPTIMIZE 3
  SOURCES notation.cpp option_text.cpp read.cpp
          data/cells.cpp data/doubts.cpp data/heading.cpp data/plain.cpp data/list.cpp data/npy.cpp data/number.cpp
          data/rows.cpp data/table.cpp data/text.cpp
  PUBLIC pram_headers
  PRIVATE pram_simulator pram_syntax pram_text fmt::fmt nlohmann_json::nlohmann_json)
