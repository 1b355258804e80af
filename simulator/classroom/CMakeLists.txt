pram_require(tomlplusplus)

pram_library(pram_classroom
  SOURCES admission.cpp cases.cpp catalogue.cpp checker.cpp costs.cpp crashes.cpp exercise.cpp bounds.cpp
          inputs.cpp json.cpp outputs.cpp paper_rules.cpp quiz.cpp answer_runs.cpp text.cpp verdict.cpp verify.cpp
  PUBLIC pram_analysis pram_report pram_request pram_simulator
  PRIVATE pram_generate pram_inputs pram_programs pram_syntax fmt::fmt tomlplusplus::tomlplusplus)

pram_embed(pram_classroom FUNCTION exercise_files DIRECTORY ${PROJECT_SOURCE_DIR}/programs/exercises
           GLOB *.toml *.md *.pram)
pram_embed(pram_classroom FUNCTION quiz_files DIRECTORY ${PROJECT_SOURCE_DIR}/programs/quiz GLOB *.pram)
