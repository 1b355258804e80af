pram_library(pram_trace
  SOURCES bounded_recorder.cpp capture.cpp json_recorder.cpp json_stream.cpp perfetto_recorder.cpp recorder.cpp
          step_json.cpp
  PUBLIC pram_headers
  PRIVATE pram_report pram_simulator pram_text fmt::fmt nlohmann_json::nlohmann_json)

pram_library(pram_trace_reader
  SOURCES consistency.cpp reader.cpp schema.cpp
  PUBLIC pram_headers
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
pram_embed(pram_trace_reader FUNCTION trace_schema_files DIRECTORY . FILES trace.schema.json)
