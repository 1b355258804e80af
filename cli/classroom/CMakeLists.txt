pram_require(TBB)

pram_library(pram_cli_classroom
  SOURCES bundle.cpp check.cpp exercise.cpp folders.cpp grade.cpp quiz.cpp zip.cpp
  PRIVATE pram_cli pram_classroom pram_inputs pram_syntax TBB::tbb)
pram_embed(pram_cli_classroom FUNCTION licence_files DIRECTORY ${PROJECT_SOURCE_DIR}/licences GLOB *.md *.txt)
pram_embed(pram_cli_classroom FUNCTION own_licence DIRECTORY ${PROJECT_SOURCE_DIR} FILES LICENSE)
