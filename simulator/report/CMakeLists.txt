pram_library(pram_report
  SOURCES data_json.cpp result_json.cpp
  PUBLIC pram_headers nlohmann_json::nlohmann_json
  PRIVATE fmt::fmt)
foreach(layer pram_syntax pram_simulator)
  if(TARGET ${layer})
    target_link_libraries(pram_report PUBLIC ${layer})
  endif()
endforeach()
