add_library(pram_embedded INTERFACE)
pram_offer(pram_embedded INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/embedded.hpp)

pram_library(pram_programs SOURCES library.cpp PUBLIC pram_headers)

file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.pram)
pram_embed(pram_programs FUNCTION library_files DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} FILES ${programs})
