pram_require(tomlplusplus)

pram_library(pram_classroom
  SOURCES admission.cpp cases.cpp catalogue.cpp checker.cpp costs.cpp crashes.cpp exercise.cpp growth_check.cpp
          inputs.cpp json.cpp outputs.cpp quiz.cpp answer_runs.cpp text.cpp verdict.cpp verify.cpp
  PUBLIC pram_headers
  PRIVATE pram_simulator pram_analysis pram_generate pram_inputs pram_programs pram_report
          pram_syntax fmt::fmt tomlplusplus::tomlplusplus)
# A check spends its time in the engine and the classifier, so optimising harder would only slow the build.
target_compile_options(pram_classroom PRIVATE -O1)

pram_embed(pram_classroom FUNCTION exercise_files DIRECTORY ${PROJECT_SOURCE_DIR}/programs/exercises
           GLOB *.toml *.md *.pram)
pram_embed(pram_classroom FUNCTION quiz_files DIRECTORY ${PROJECT_SOURCE_DIR}/programs/quiz GLOB *.pram)
