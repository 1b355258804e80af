pram_library(pram_pages SOURCES pages/pages.cpp PRIVATE nlohmann_json::nlohmann_json)
pram_embed(pram_pages FUNCTION page_templates DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
