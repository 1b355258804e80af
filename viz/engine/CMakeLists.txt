# The simulator as WebAssembly, inside one script, and the playground page that holds it.
add_executable(pram_engine engine.cpp)
pram_configure(pram_engine)
target_link_libraries(pram_engine PRIVATE ${engine_libraries})
target_link_options(pram_engine PRIVATE
  --no-entry --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js
  -sSINGLE_FILE -sMODULARIZE -sEXPORT_NAME=loadEngine -sENVIRONMENT=worker -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0 -sTOTAL_STACK=8MB
  -sEXPORTED_FUNCTIONS=_pram_ask,_pram_trace,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=UTF8ToString,allocateUTF8)

if(NOT PRAM_HAS_PAGES)
  message(FATAL_ERROR "The playground needs Node.js and the packages in package.json")
endif()
pram_page(playground ${PROJECT_BINARY_DIR}/playground.html $<TARGET_FILE:pram_engine>)
add_custom_target(playground DEPENDS ${PROJECT_BINARY_DIR}/playground.html)
